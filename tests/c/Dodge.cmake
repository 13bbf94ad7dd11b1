# The tests of the Dodge sample. Its rules need no SDL; its window and its command line do.
get_property(rules GLOBAL PROPERTY DODGE_RULES)
add_suite(dodge_rules MACHINES dodge enemy hunter sentry SOURCES ${rules})

if(TARGET dodge)
  add_executable(test_dodge_window dodge_window.c)
  target_link_libraries(test_dodge_window PRIVATE dodge_app check_main)
  add_test(NAME dodge_window COMMAND test_dodge_window)
  add_test(NAME dodge_headless
    COMMAND "${CMAKE_COMMAND}" -DGAME=$<TARGET_FILE:dodge>
            -P "${CMAKE_CURRENT_SOURCE_DIR}/DodgeHeadless.cmake")
endif()
