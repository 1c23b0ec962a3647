// Every command, in the order of the help and of the manual page.
#ifndef APP_COMMAND_LIST_H
#define APP_COMMAND_LIST_H

#include "app/options.h"

// The first is the default. Null follows the last.
extern const command *const all_commands[];

#endif
