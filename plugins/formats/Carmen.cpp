#include "Carmen.h"

#include <simwright/Text.h>

#include <QRegularExpression>

namespace simwright::formats {

Confidence probeCarmen(const QByteArray& head)
{
    static const QRegularExpression message(
        R"(^\h*(?:PARAM\h+[a-z]+_\w+\h|([FR]LASER|R(?:OBOT|AW)LASER[12]|ODOM|TRUEPOS)(?:\h+[-+.,\de]+){7}))",
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    Confidence confidence = Confidence::No;
    // The parameters alone can fill the head.
    for (const QRegularExpressionMatch& match : message.globalMatch(QString::fromUtf8(decodeText(head)))) {
        if (match.hasCaptured(1))
            return Confidence::Certain;
        confidence = Confidence::Likely;
    }
    return confidence;
}

Schema carmenOptions()
{
    return {
        prop::choice(
            "laser", {"auto", "ROBOTLASER1", "FLASER", "RAWLASER1", "ROBOTLASER2", "RLASER", "RAWLASER2"},
            "The lines that give the channels scan and pose. Many logs hold each scan in several forms."),
        prop::choice("unit", {"auto", "m", "cm", "mm"},
                     "Of the ranges. auto is metres, unless they are too long for that."),
        prop::number("no_return_m", 0, "m", "This range and longer ones mean no return. 0 works it out.")
            .within(0, 1e9),
        prop::number("fov_deg", 0, "deg", "The angle that the beams span, centred ahead. 0 works it out.")
            .within(0, 360)
            .labelled("Field of view"),
        prop::flag("laser_offset", true,
                   "Where a scan has only the robot's pose, add the laser's offset from the PARAM lines."),
        prop::number("rate_hz", 0, "Hz",
                     "Times the scans by their count, for a log whose own times are lost. 0 keeps those.")
            .within(0, 1e6),
    };
}

} // namespace simwright::formats
