# Gives names of their own to LIBRARY's copies of templates and inline functions, since they are hardly optimised.
#
# Each object file has a copy of those that it uses, and the linker gives everyone the first that it meets. So a solver,
# ours or a user's, could be timed with the harness's std::sort. Under another name no other code can get that copy,
# whatever the order of linking. Static variables keep their names, and so stay one for the whole program.
execute_process(COMMAND ${READELF} --symbols --wide ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

set(defined " +[A-Z]+ +[0-9]+ ")
set(function "FUNC +WEAK${defined}_Z")
set(group_of_functions "NOTYPE +LOCAL${defined}_Z")
set(standard_virtual_table "OBJECT +WEAK${defined}_ZTVN?St")
string(REGEX MATCHALL "(${function}|${group_of_functions}|${standard_virtual_table})[^\n]*" copies "${symbols}")
list(TRANSFORM copies REPLACE "^.* (.*)" "\\1 \\1.untimed\n")
list(REMOVE_DUPLICATES copies)
if(copies)
  list(JOIN copies "" renamings)
  file(WRITE ${LIBRARY}.renamings "${renamings}")
  execute_process(COMMAND ${OBJCOPY} --redefine-syms=${LIBRARY}.renamings ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
endif()
