#include "Decoder.h"

#include <simwright/Channel.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace simwright::ros {
namespace {

using Kind = Value::Kind;

/// One message in ROS 1's packed layout, or in CDR, which aligns each number to its size.
class BinaryMessage {
public:
    BinaryMessage(const Definition& definition, Bytes body, bool isCdr, bool isBigEndian)
        : definition_(definition),
          cursor_(body),
          isCdr_(isCdr),
          isBigEndian_(isBigEndian),
          valuesLeft_(std::min<std::size_t>(1024 + 4 * body.size(), 500'000))
    {
    }

    void readInto(Value& value)
    {
        readMessage(definition_.front(), value, 0);
        // CDR may be padded, and later versions of a type add fields at its end.
        if (!isCdr_ && cursor_.left() > 0)
            throw Unreadable("the data is longer than its definition says");
    }

private:
    template <class Number>
    Number read()
    {
        align(sizeof(Number));
        auto bytes = cursor_.read<std::array<char, sizeof(Number)>>();
        if (isBigEndian_)
            std::ranges::reverse(bytes);
        return std::bit_cast<Number>(bytes);
    }

    void align(std::size_t size)
    {
        if (isCdr_)
            cursor_.take((size - cursor_.offset() % size) % size);
    }

    /// Messages without fields take no bytes, so the data's length alone does not bound their number.
    void makeChildren(Value& value, std::size_t count)
    {
        if (count > valuesLeft_)
            throw Unreadable("a list is too long");
        valuesLeft_ -= count;
        value.children.resize(count);
    }

    void readMessage(const MessageType& type, Value& value, int depth)
    {
        if (depth > 32)
            throw Unreadable("the type is nested too deeply");
        value.kind = Kind::Message;
        value.text = type.name;
        makeChildren(value, type.fields.size());
        if (isCdr_ && type.fields.empty())
            cursor_.takeAtMost(1);
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            value.children[i].name = type.fields[i].name;
            readField(type.fields[i], value.children[i], depth);
        }
    }

    void readField(const Field& field, Value& value, int depth)
    {
        std::size_t count = field.count == Field::Count::Fixed ? field.fixedCount : 1;
        if (field.count == Field::Count::Sequence)
            count = read<std::uint32_t>();
        const bool isOne = field.count == Field::Count::One;
        switch (field.element) {
        case Element::Int8:
            return readNumbers<std::int8_t>(value, isOne, count);
        case Element::UInt8:
            return readNumbers<std::uint8_t>(value, isOne, count);
        case Element::Int16:
            return readNumbers<std::int16_t>(value, isOne, count);
        case Element::UInt16:
            return readNumbers<std::uint16_t>(value, isOne, count);
        case Element::Int32:
            return readNumbers<std::int32_t>(value, isOne, count);
        case Element::UInt32:
            return readNumbers<std::uint32_t>(value, isOne, count);
        case Element::Int64:
            return readNumbers<std::int64_t>(value, isOne, count);
        case Element::UInt64:
            return readNumbers<std::uint64_t>(value, isOne, count);
        case Element::Float32:
            return readNumbers<float>(value, isOne, count);
        case Element::Float64:
            return readNumbers<double>(value, isOne, count);
        default:
            break;
        }
        if (isOne)
            return readCompound(field, value, depth);
        value.kind = Kind::List;
        makeChildren(value, count);
        for (Value& child : value.children)
            readCompound(field, child, depth);
    }

    void readCompound(const Field& field, Value& value, int depth)
    {
        if (field.element == Element::Message)
            return readMessage(definition_[field.type], value, depth + 1);
        const bool isWide = field.element == Element::WideString;
        const Bytes text = cursor_.take(std::uint64_t{read<std::uint32_t>()} * (isWide ? 4 : 1));
        value.kind = Kind::Text;
        value.text = isWide ? Bytes() : text.substr(0, text.find('\0'));
    }

    template <class Number>
    void readNumbers(Value& value, bool isOne, std::size_t count)
    {
        if (isOne) {
            value.kind = Kind::Number;
            value.scalar = static_cast<double>(read<Number>());
            return;
        }
        if (count > cursor_.left() / sizeof(Number))
            throw Unreadable("an array reaches past the end of the data");
        const bool isBulk = count > (sizeof(Number) == 1 ? 256 : 65'536);
        value.kind = isBulk ? Kind::Bulk : Kind::Numbers;
        value.numbers.resize(isBulk ? 0 : count);
        for (double& number : value.numbers)
            number = static_cast<double>(read<Number>());
        if (isBulk) {
            align(sizeof(Number));
            cursor_.take(count * sizeof(Number));
        }
    }

    const Definition& definition_;
    Cursor cursor_;
    bool isCdr_;
    bool isBigEndian_;
    std::size_t valuesLeft_;
};

std::optional<double> numberIn(const QJsonValue& json)
{
    if (json.isDouble())
        return json.toDouble();
    if (json.isBool())
        return json.toBool() ? 1 : 0;
    if (json.isNull() || json == "NaN")
        return notSent;
    if (json == "Infinity" || json == "-Infinity")
        return json == "Infinity" ? noReturn : -noReturn;
    return std::nullopt;
}

Value fromJson(const QJsonValue& json)
{
    Value value;
    if (const std::optional<double> number = numberIn(json)) {
        value.kind = Kind::Number;
        value.scalar = *number;
    } else if (json.isString()) {
        value.kind = Kind::Text;
        value.text = json.toString().toStdString();
    } else if (json.isObject()) {
        value.kind = Kind::Message;
        const QJsonObject object = json.toObject();
        for (auto field = object.begin(); field != object.end(); ++field) {
            value.children.push_back(fromJson(field.value()));
            value.children.back().name = field.key().left(128).toStdString();
        }
    } else {
        const QJsonArray array = json.toArray();
        const bool areNumbers = std::all_of(
            array.begin(), array.end(), [](const QJsonValue& each) { return numberIn(each).has_value(); });
        value.kind = areNumbers ? Kind::Numbers : Kind::List;
        for (const QJsonValue each : array) {
            if (areNumbers)
                value.numbers.push_back(*numberIn(each));
            else
                value.children.push_back(fromJson(each));
        }
    }
    return value;
}

Value parseJson(Bytes data)
{
    // Python writes NaN and Infinity bare. Texts are matched only to be passed over.
    static const QRegularExpression bareWord(R"("(?:\\.|[^"\\])*+"(*SKIP)(*FAIL)|(NaN|-?Infinity))");
    // The brackets let a lone number through.
    const QByteArray text = '[' + QByteArray(data.data(), static_cast<qsizetype>(data.size())) + ']';
    QJsonDocument document = QJsonDocument::fromJson(text);
    if (document.isNull())
        document = QJsonDocument::fromJson(QString::fromUtf8(text).replace(bareWord, "\"\\1\"").toUtf8());
    if (document.array().size() != 1)
        throw Unreadable("the data is not JSON");
    return fromJson(document.array().at(0));
}

Encoding encodingNamed(Bytes name)
{
    if (name == "ros1")
        return Encoding::Ros1;
    if (name == "cdr")
        return Encoding::Cdr;
    if (name == "json")
        return Encoding::Json;
    throw Unreadable("the encoding '" + std::string(name.substr(0, 40)) + "' is not cdr, ros1 or json");
}

} // namespace

const Value& Value::operator[](std::string_view field) const
{
    static const Value absent;
    const auto found = std::ranges::find(children, field, &Value::name);
    return found == children.end() ? absent : *found;
}

double Value::number() const
{
    return kind == Kind::Number ? scalar : notSent;
}

Decoder::Decoder(Bytes messageEncoding, Bytes typeName, Bytes schemaEncoding, Bytes schema)
    : encoding_(encodingNamed(messageEncoding)), typeName_(shortTypeName(typeName))
{
    if (encoding_ != Encoding::Json)
        definition_ = parseDefinition(typeName, schema, encoding_, schemaEncoding.ends_with("idl"));
}

const Value& Decoder::decode(Bytes data)
{
    if (encoding_ == Encoding::Json) {
        message_ = parseJson(data);
        message_.text = typeName_;
    } else if (encoding_ == Encoding::Ros1) {
        BinaryMessage(definition_, data, false, false).readInto(message_);
    } else {
        if (data.size() < 4 || data[0] != 0 || (data[1] != 0 && data[1] != 1))
            throw Unreadable("the data is not plain CDR");
        BinaryMessage(definition_, data.substr(4), true, data[1] == 0).readInto(message_);
    }
    return message_;
}

} // namespace simwright::ros
