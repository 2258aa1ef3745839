# Builds the shared library `cardbots` and the static one, `cardbots_static`. It needs only C11.
cmake_minimum_required(VERSION 3.16)
project(cardbots C)

set(CARDBOTS_KERNELS "" CACHE STRING
    "Builds of the search to hold, such as avx2;plain. Every device must run one. Default: all.")
set(CARDBOTS_OPTIMISE "-O3" CACHE STRING "Used in a debug build too, where a bot must be as quick.")
get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)

add_library(cardbots_static STATIC
    src/call.c src/cardbots.c src/games.c src/json.c src/wording.c)

# The family of processor comes from the compiler, which cross-compiling cannot mislead.
include(CheckSymbolExists)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
if(APPLE)  # One pass may compile for both.
    set(CARDBOTS_FOR_x86 ON)
    set(CARDBOTS_FOR_arm ON)
else()
    check_symbol_exists(CARDBOTS_X86 "${PROJECT_SOURCE_DIR}/core/base/target.h" CARDBOTS_FOR_x86)
    check_symbol_exists(CARDBOTS_ARM "${PROJECT_SOURCE_DIR}/core/base/target.h" CARDBOTS_FOR_arm)
endif()

function(add_kernel name family gnu_flags msvc_flags)
    if(family AND NOT CARDBOTS_FOR_${family})
        return()
    elseif(CARDBOTS_KERNELS AND NOT name IN_LIST CARDBOTS_KERNELS)
        return()
    endif()
    set(flags ${gnu_flags})
    if(APPLE AND flags)
        string(REPLACE "x86" "x86_64" arch ${family})
        string(REPLACE "arm" "arm64" arch ${arch})
        list(TRANSFORM flags PREPEND "-Xarch_${arch};")
        list(APPEND flags -Wno-unused-command-line-argument)
    elseif(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
        set(flags ${msvc_flags})
    endif()
    list(JOIN flags " " flags)
    file(GLOB sources "${PROJECT_SOURCE_DIR}/generated/*_search_${name}.c")
    target_sources(cardbots_static PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES COMPILE_FLAGS "${flags}")
    set_property(SOURCE src/games.c APPEND PROPERTY COMPILE_DEFINITIONS CARDBOTS_HOLDS_${name})
endfunction()
include(generated/sources.cmake)

set(libraries cardbots_static)
if(has_shared AND NOT EMSCRIPTEN)
    add_library(cardbots SHARED src/cardbots.c)
    target_compile_definitions(cardbots PRIVATE CARDBOTS_SHARED)
    target_link_libraries(cardbots PRIVATE cardbots_static)
    list(APPEND libraries cardbots)
    if(APPLE)
        target_link_options(cardbots PRIVATE LINKER:-dead_strip)
    elseif(NOT MSVC)
        target_link_options(cardbots PRIVATE LINKER:--gc-sections)
    endif()
else()
    add_custom_target(cardbots DEPENDS cardbots_static)
endif()
if(ANDROID)  # Android 15 may use pages of 16 kB.
    target_link_options(cardbots PRIVATE LINKER:-z,max-page-size=16384)
endif()

foreach(library ${libraries})
    set_target_properties(${library} PROPERTIES
        C_STANDARD 11 C_EXTENSIONS ON C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ${has_shared})
    target_include_directories(${library} PUBLIC include PRIVATE src core generated yyjson)
    target_compile_definitions(${library} PRIVATE CARDBOTS_LIBRARY NDEBUG)
endforeach()

# Fused multiply-adds round differently, and a seed must give one move on every processor.
if(NOT MSVC)
    set_target_properties(cardbots_static PROPERTIES OUTPUT_NAME cardbots)
    target_compile_options(cardbots_static PRIVATE ${CARDBOTS_OPTIMISE}
        -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
    string(PREPEND CMAKE_C_FLAGS "-fwrapv ")
    if(UNIX AND NOT APPLE)
        target_link_libraries(cardbots_static INTERFACE m)
    endif()
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    target_compile_options(cardbots_static PRIVATE /clang:-ffp-contract=off)
endif()
if(MSVC)
    target_compile_options(cardbots_static PRIVATE /utf-8)
elseif(EMSCRIPTEN)
    target_compile_options(cardbots_static PRIVATE -msimd128 -fno-vectorize -fno-slp-vectorize)
    # Inlined, the parser is one huge function, which takes V8 a second and 20 MB to compile.
    set_property(SOURCE src/json.c PROPERTY COMPILE_OPTIONS -Os -Dyyjson_inline=inline)
endif()
