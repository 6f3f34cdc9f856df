#pragma once

#include <QXmlStreamAttributes>

#include <vector>

namespace simwright::armlab {

struct XmlElement {
    /// With its prefix, as in "xacro:macro".
    QString name;
    QXmlStreamAttributes attributes;
    qint64 line = 0;
    std::vector<XmlElement> children;

    /// The first of that name, or null.
    const XmlElement* child(const QString& childName) const;
    /// An attribute without the blanks round it. Empty if it is absent.
    QString text(const QString& attribute) const;
};

/// A file's top element, read as leniently as robotics tools read it: the declaration and all before it,
/// comments, undeclared prefixes and all after the end are no fault. Throws InputError.
XmlElement readXml(const QString& file);

} // namespace simwright::armlab
