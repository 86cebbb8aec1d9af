// Stands in for ffmpeg.exe. It writes the number of bytes that it is sent to the file named last.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
	long bytes = 0;
	_setmode(_fileno(stdin), _O_BINARY);
	while (getchar() != EOF) bytes++;
	FILE *out = fopen(arguments[count - 1] + strlen("file:"), "w");
	return out == NULL || fprintf(out, "%ld", bytes) < 0 || fclose(out) != 0;
}
