// Slurm's daemons listen on the address of the host's name. Preloaded into them, this makes that loopback.
#include <unistd.h>

#include <cstdio>

extern "C" [[gnu::visibility("default")]] int gethostname(char* name, size_t size) noexcept
{
    std::snprintf(name, size, "localhost");
    return 0;
}
