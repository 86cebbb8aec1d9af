package glcontext

import "C" // has discrete_windows.c compiled in
