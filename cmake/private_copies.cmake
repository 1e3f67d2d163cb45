# Gives names of their own to LIBRARY's copies of templates and inline functions, since they are hardly optimised.
#
# Each object file has a copy of those that it uses, and the linker gives everyone the first that it meets. So a solver,
# ours or a user's, could be timed with the harness's std::sort. Under another name no other code can get that copy,
# whatever the order of linking. Static variables keep their names, and so stay one for the whole program.
execute_process(COMMAND ${NM} --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

# W is such a function, and n names a group of them. V is a table of virtual functions, here a standard template's.
string(REGEX MATCHALL " ([Wn] _Z|V _ZTVN?St)[^\n]*" copies "${symbols}")
list(TRANSFORM copies REPLACE "^ . (.*)" "\\1 \\1.untimed\n")
list(REMOVE_DUPLICATES copies)
if(copies)
  list(JOIN copies "" renamings)
  file(WRITE ${LIBRARY}.renamings "${renamings}")
  execute_process(COMMAND ${OBJCOPY} --redefine-syms=${LIBRARY}.renamings ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
endif()
