"""Runs SCRIPT on a thread with a stack of BYTES bytes: python -c THIS BYTES SCRIPT [ARG...].

On Windows, the main thread's stack size is fixed when python.exe is built.
"""

import os
import sys
import threading
import types

exit_exceptions = [SystemExit(0)]


def run_script(path: str) -> None:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        exec(code, vars(module))
    except SystemExit as error:
        exit_exceptions.append(error)
    except BaseException as error:
        script_traceback = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(script_traceback), script_traceback)
        exit_exceptions.append(SystemExit(1))


threading.stack_size(int(sys.argv[1]))
del sys.argv[:2]
sys.path[0] = os.path.dirname(sys.argv[0])
thread = threading.Thread(target=run_script, args=[sys.argv[0]])
thread.start()
thread.join()
raise exit_exceptions[-1]
