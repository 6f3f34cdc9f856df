#pragma once

#include "core/record/RunRecord.h"

#include <QJsonArray>

// How a recording stores things: descriptions as JSON, and numbers as compressed little-endian arrays.
// The decoders throw std::runtime_error for data that the encoders cannot have made.
namespace simwright::encoding {

/// Rows `first` up to `last`, column by column and byte plane by byte plane, which compresses well.
QByteArray packRows(const Stream& stream, std::size_t first, std::size_t last);
void unpackRows(const QByteArray& packed, Stream& stream);

QByteArray packMesh(const TriangleMesh& mesh);
Mesh unpackMesh(const QByteArray& packed);

/// Shapes refer to meshes by number, so that a shared mesh is stored once.
using MeshNumber = std::function<int(const Mesh&)>;
using MeshByNumber = std::function<Mesh(int)>;

QJsonObject encode(const Shape& shape, const MeshNumber& meshNumber);
Shape decodeShape(const QJsonValue& json, const MeshByNumber& mesh);
QJsonArray encode(const Shapes& shapes, const MeshNumber& meshNumber);
Shapes decodeShapes(const QJsonValue& json, const MeshByNumber& mesh);

QJsonArray encode(const Pose& pose);
Pose decodePose(const QJsonValue& json);
QJsonObject encode(const Attachment& frame);
Attachment decodeAttachment(const QJsonValue& json);
QJsonArray encode(const std::vector<ChannelInfo>& channels);
std::vector<ChannelInfo> decodeChannels(const QJsonValue& json);

} // namespace simwright::encoding
