// Stands in for ffmpeg on Windows. It copies its input to the file that its last argument names.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments) {
    const wchar_t *last = arguments[count - 1];
    FILE *to = _wfopen(wcsncmp(last, L"file:", 5) == 0 ? last + 5 : L"NUL", L"wb");
    if (!to) {
        fputs("cannot open the output\n", stderr);
        return 1;
    }
    _setmode(_fileno(stdin), _O_BINARY);
    char bytes[4096];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stdin)) > 0;) {
        fwrite(bytes, 1, size, to);
    }
    return fclose(to) != 0;
}
