// Stands in for what Apple adds to headers that Linux has too.
#pragma once

#define F_GETNOSIGPIPE 74
#define F_SETNOSIGPIPE 73
#define POSIX_SPAWN_CLOEXEC_DEFAULT 0x4000
#define SO_NOSIGPIPE 0x1022

extern "C" int issetugid();
