file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
add_library(normscope_core STATIC ${sources})
target_sources(normscope_core PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES ${headers})
target_compile_features(normscope_core PUBLIC cxx_std_20)
target_link_libraries(normscope_core
    PUBLIC Qt6::Core opencv_core
    PRIVATE opencv_imgproc OpenImageIO::OpenImageIO TBB::tbb TIFF::TIFF hwy::hwy OpenSSL::Crypto
        PkgConfig::isal PkgConfig::webpdemux)
if(NOT MSVC)
    # Only the fused multiply-adds that we write, so that a pixel's bits do not depend on the loop that computed it.
    target_compile_options(normscope_core PRIVATE -ffp-contract=off -fno-math-errno)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Normscope)
set_target_properties(normscope_core PROPERTIES EXPORT_NAME core)
install(TARGETS normscope_core EXPORT NormscopeTargets
    ARCHIVE COMPONENT library
    FILE_SET HEADERS DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/normscope COMPONENT library)
install(EXPORT NormscopeTargets NAMESPACE Normscope:: DESTINATION ${package_folder} COMPONENT library)
install(FILES NormscopeConfig.cmake dependencies.cmake DESTINATION ${package_folder} COMPONENT library)
