#pragma once

#include "app/workbench/charts/Curve.h"

#include <QSizeF>

namespace simwright {

bool isImage(const ChannelInfo& channel);

/// Makes `content` the image that is in force at an instant, with square pixels in an area of this size.
void showImage(PlotContent& content, const PlacedSignal& source, double seconds, QSizeF room);

} // namespace simwright
