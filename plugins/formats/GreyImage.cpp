#include "GreyImage.h"

#include "Bytes.h"

#include <simwright/Problem.h>
#include <simwright/Text.h>

namespace simwright::formats {

GreyImage readGreyImage(const QString& file)
{
    const QByteArray bytes = readBytes(file);
    if (bytes.startsWith("\x89PNG"))
        return decodePng(file, bytes);
    if (bytes.startsWith("P5") || bytes.startsWith("P6"))
        return decodeNetpbm(file, bytes);
    if (const QByteArray text = decodeText(bytes); text.startsWith("P2") || text.startsWith("P3"))
        return decodeNetpbm(file, text);
    throw InputError(file, bytePlace(0), "this is not a PGM, PPM or PNG image");
}

} // namespace simwright::formats
