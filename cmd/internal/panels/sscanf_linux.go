//go:build !nopanels && !arm64

package panels

// ImGui's prebuilt library calls a function that glibc has only from 2.38. This weak one stands in.

/*
#include <stdarg.h>
#include <stdio.h>

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int count = vsscanf(text, format, arguments);
	va_end(arguments);
	return count;
}
*/
import "C"
