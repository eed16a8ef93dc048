find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(NORMSCOPE_PYTHON python3 HINTS /usr/bin DOC "A Python with NumPy, to run generated code")
option(NORMSCOPE_FUZZ "Link the fuzz targets with libFuzzer" OFF)
add_compile_definitions(
    NORMSCOPE_PROGRAM="$<TARGET_FILE:normscope>"
    NORMSCOPE_PYTHON="${NORMSCOPE_PYTHON}"
    NORMSCOPE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp reference/*.cpp)
add_library(normscope_testing STATIC ${sources})
target_link_libraries(normscope_testing
    PUBLIC normscope_ui Qt6::Test OpenImageIO::OpenImageIO TBB::tbb TIFF::TIFF hwy::hwy opencv_imgproc)
target_precompile_headers(normscope_testing PRIVATE <QtTest> <QtWidgets>)

# clang-tidy needs each test's .moc file, but not its program.
add_custom_target(test_metaobjects)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES
        AUTOMOC ON
        AUTOGEN_ORIGIN_DEPENDS OFF
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE normscope_testing)
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
    if(NOT DEFINED first_test)
        set(first_test ${name})
        target_precompile_headers(${name} PRIVATE <QtTest> <QtWidgets>)
    else()
        target_precompile_headers(${name} REUSE_FROM ${first_test})
    endif()
    add_dependencies(test_metaobjects ${name}_autogen)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

add_library(tsan_task_pool OBJECT tsan/task_pool.cpp)
target_link_libraries(tsan_task_pool PRIVATE normscope_core)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    target_link_libraries(worker_test PRIVATE tsan_task_pool)
endif()

# The manual's example is built against this build, installed, and so needs its compiler and flags.
target_compile_definitions(docs_test PRIVATE
    NORMSCOPE_BUILD="${PROJECT_BINARY_DIR}"
    NORMSCOPE_CMAKE="${CMAKE_COMMAND}"
    NORMSCOPE_COMPILER="${CMAKE_CXX_COMPILER}"
    NORMSCOPE_FLAGS="${CMAKE_CXX_FLAGS}"
    NORMSCOPE_GENERATOR="${CMAKE_GENERATOR}")

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    if(NORMSCOPE_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE normscope_core)
endforeach()

# Not its CMake package, which wants OpenCL.
find_library(NORMSCOPE_DNNL dnnl)
if(NORMSCOPE_DNNL)
    file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
    add_executable(normscope-bench EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(normscope-bench PRIVATE normscope_ui ${NORMSCOPE_DNNL} hwy::hwy opencv_imgproc)
    add_dependencies(normscope-bench normscope)
endif()
