// Stands in for Apple's header.
#pragma once

extern "C" char*** _NSGetEnviron();
