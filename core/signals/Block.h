#pragma once

#include <QString>

#include <cstddef>

namespace simwright {

/// Raw memory for samples. Given a spill folder, a large block is a mapping of a nameless file there,
/// so that a long history costs disk and not memory.
class Block {
public:
    Block(std::size_t bytes, const QString& spillFolder);
    ~Block();
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    void* data() const { return data_; }
    /// Says that the first `bytes` are written, so a spilled block may leave memory up to there.
    void written(std::size_t bytes)
    {
        if (spilled_ && bytes - released_ >= releaseStep)
            release(bytes);
    }

private:
    static constexpr std::size_t releaseStep = std::size_t{1} << 20;
    void release(std::size_t bytes);

    void* data_ = nullptr;
    std::size_t bytes_ = 0;
    std::size_t released_ = 0;
    bool spilled_ = false;
};

} // namespace simwright
