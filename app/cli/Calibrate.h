#pragma once

#include "app/cli/Commands.h"

namespace simwright::cli {

struct CalibrateArguments {
    /// Its options go to the log reader where there is no scenario, and its assignments to the sensor.
    ScenarioArguments scenario;
    QString sensorId;
    QStringList kept;
    QString type;
    /// Each is METRES=LOG.
    QStringList known;
    QStringList checks;
    QString staticLog;
    QString channel;
    QString output;
};

ExitStatus calibrate(const Context& context, const CalibrateArguments& arguments);

} // namespace simwright::cli
