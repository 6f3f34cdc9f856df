#pragma once

#include <simwright/Problem.h>

#include <optional>
#include <vector>

namespace simwright::racing {

/// A section of a TORCS params file. Where an attribute is repeated, the first counts.
struct ParamsSection {
    struct Attribute {
        QString name;
        QString value;
        QString unit;
        QString file;
        qint64 line = 0;
    };

    QString name;
    QString file;
    qint64 line = 0;
    std::vector<Attribute> attributes;
    /// In the order of the document.
    std::vector<ParamsSection> sections;

    /// Null if there is none. `path` may be "Main Track/Track Segments".
    const ParamsSection* find(const QString& path) const;
    const Attribute* attribute(const QString& key) const;
    /// In SI units. Throws InputError if it is there but is no finite number.
    std::optional<double> number(const QString& key) const;
    std::optional<QString> text(const QString& key) const;
    /// Throws InputError at the line of `key`, or else of the section.
    [[noreturn]] void fail(const QString& cause, const QString& key = {}) const;
};

/// The root of the file. The DTD is never read. An external entity must be a relative path to an .xml file at
/// most three folders up. One that is missing is looked for in an installed TORCS, and else adds to
/// `warnings`. Throws InputError.
ParamsSection readParamsFile(const QString& file, std::vector<Problem>* warnings = nullptr);

} // namespace simwright::racing
