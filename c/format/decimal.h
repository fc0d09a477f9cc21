// Reading a decimal number. The C library's strtod depends on the locale, and is large.
#ifndef FORMAT_DECIMAL_H
#define FORMAT_DECIMAL_H

#include <stdbool.h>

// False unless the whole text is a number, such as -12.5e3. A size below 1e-60 reads as 0, and a huge one as
// infinity.
bool parse_decimal(const char *text, int length, double *value);

#endif
