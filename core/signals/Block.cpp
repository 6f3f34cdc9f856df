#include "core/signals/Block.h"

#include <QFile>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace simwright {
namespace {

constexpr std::size_t smallestSpill = std::size_t{1} << 18;

void* mapNamelessFile(std::size_t bytes, const QString& folder)
{
    const int file = ::open(QFile::encodeName(folder).constData(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (file < 0)
        return nullptr;
    // Claiming the space now turns a full disk into a fall back to memory, not a SIGBUS later.
    void* data = ::posix_fallocate(file, 0, static_cast<off_t>(bytes)) == 0
                     ? ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
    ::close(file);
    return data == MAP_FAILED ? nullptr : data;
}

} // namespace

Block::Block(std::size_t bytes, const QString& spillFolder) : bytes_(bytes)
{
    if (!spillFolder.isEmpty() && bytes >= smallestSpill)
        data_ = mapNamelessFile(bytes, spillFolder);
    spilled_ = data_ != nullptr;
    if (!spilled_)
        data_ = ::operator new(bytes);
}

Block::~Block()
{
    if (spilled_)
        ::munmap(data_, bytes_);
    else
        ::operator delete(data_);
}

void Block::release(std::size_t bytes)
{
    const std::size_t end = bytes / releaseStep * releaseStep;
    ::madvise(static_cast<char*>(data_) + released_, end - released_, MADV_DONTNEED);
    released_ = end;
}

} // namespace simwright
