#pragma once

#include <simwright/Plugin.h>

// What the CARMEN reader and importer share.
namespace simwright::formats {

/// How sure it is that `head` begins a CARMEN log.
Confidence probeCarmen(const QByteArray& head);

/// The options that say how to read a log's scans. The importer hands them on to the reader.
Schema carmenOptions();

} // namespace simwright::formats
