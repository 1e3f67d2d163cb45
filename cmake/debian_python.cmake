# Run by cpack before it packs. Under /usr, Debian's Python looks in another folder than it does under ~/.local.
file(GLOB_RECURSE marks ${CPACK_TEMPORARY_DIRECTORY}/*/py.typed)
foreach(mark IN LISTS marks)
  string(REGEX MATCH "(.*/lib)/python[0-9.]+" installed ${mark})
  file(MAKE_DIRECTORY ${CMAKE_MATCH_1}/python3)
  file(RENAME ${installed}/site-packages ${CMAKE_MATCH_1}/python3/dist-packages)
  file(REMOVE_RECURSE ${installed})
endforeach()
