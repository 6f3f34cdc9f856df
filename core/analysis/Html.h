#pragma once

#include <QString>

// What all reports are made of.
namespace simwright::analysis {

/// `content` is HTML.
QString element(const QString& tag, const QString& content, const QString& cssClass = {});

/// A page that needs no other file and no script. `title` is plain, and `body` is HTML.
QByteArray htmlPage(const QString& title, const QString& body);

} // namespace simwright::analysis
