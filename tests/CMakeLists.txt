find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(NORMSCOPE_PYTHON python3 HINTS /usr/bin DOC "A Python with NumPy, to run generated code")
add_compile_definitions(
    NORMSCOPE_PROGRAM="$<TARGET_FILE:normscope>"
    NORMSCOPE_PYTHON="${NORMSCOPE_PYTHON}"
    NORMSCOPE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

# Not its CMake package, which wants OpenCL.
find_library(NORMSCOPE_DNNL dnnl)
if(NORMSCOPE_DNNL)
    file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
    add_executable(normscope-bench EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(normscope-bench PRIVATE normscope_ui ${NORMSCOPE_DNNL} hwy::hwy opencv_imgproc)
    add_dependencies(normscope-bench normscope)
endif()
