#include "core/signals/Block.h"

#include <QFile>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <vector>

namespace simwright {
namespace {

constexpr std::size_t smallestSpill = std::size_t{1} << 13;
constexpr std::size_t smallestFile = std::size_t{1} << 20;
constexpr std::size_t largestSharedFile = std::size_t{1} << 26;
constexpr std::size_t releaseStep = std::size_t{1} << 25;
constexpr std::size_t cacheLine = 64;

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

/// It lives as long as any of its blocks.
struct SpillFile {
    std::shared_ptr<void> mapping;
    std::size_t size = 0;
    std::size_t used = 0;
};

class SpillFiles {
public:
    static SpillFiles& instance()
    {
        static SpillFiles files;
        return files;
    }

    /// Null if the folder takes no more.
    Block allocate(std::size_t bytes, const QString& folder)
    {
        // An odd number of cache lines keeps streams that grow in step from competing for one cache set.
        bytes = ((bytes + cacheLine - 1) / cacheLine | 1) * cacheLine;
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<SpillFile> file = filling_[folder].lock();
        if (!file || file->size - file->used < bytes) {
            const std::size_t shared = file ? std::min(2 * file->size, largestSharedFile) : smallestFile;
            // A block that would leave much of a shared file unused gets its own.
            const bool isAlone = bytes > largestSharedFile / 8;
            file = open(isAlone ? bytes : std::max(bytes, shared), folder);
            if (!file)
                return nullptr;
            if (!isAlone)
                filling_[folder] = file;
        }
        void* start = static_cast<char*>(file->mapping.get()) + file->used;
        file->used += bytes;
        return {file, static_cast<double*>(start)};
    }

    void release()
    {
        const std::scoped_lock lock(mutex_);
        for (const std::weak_ptr<SpillFile>& each : all_) {
            if (const std::shared_ptr<SpillFile> file = each.lock())
                ::madvise(file->mapping.get(), file->size, MADV_DONTNEED);
        }
    }

private:
    std::shared_ptr<SpillFile> open(std::size_t size, const QString& folder)
    {
        void* data = mapNamelessFile(size, folder);
        if (!data)
            return nullptr;
        auto file = std::make_shared<SpillFile>(
            SpillFile{{data, [size](void* mapping) { ::munmap(mapping, size); }}, size});
        std::erase_if(all_, [](const std::weak_ptr<SpillFile>& each) { return each.expired(); });
        all_.push_back(file);
        return file;
    }

    std::mutex mutex_;
    std::map<QString, std::weak_ptr<SpillFile>> filling_;
    std::vector<std::weak_ptr<SpillFile>> all_;
};

} // namespace

Block newBlock(std::size_t numbers, const QString& spillFolder)
{
    const std::size_t bytes = numbers * sizeof(double);
    if (!spillFolder.isEmpty() && bytes >= smallestSpill) {
        if (Block spilled = SpillFiles::instance().allocate(bytes, spillFolder))
            return spilled;
    }
    return Block(new double[numbers]);
}

void noteBlockUse(std::size_t bytes)
{
    static std::atomic<std::size_t> total = 0;
    const std::size_t before = total.fetch_add(bytes, std::memory_order_relaxed);
    if (before / releaseStep != (before + bytes) / releaseStep)
        SpillFiles::instance().release();
}

} // namespace simwright
