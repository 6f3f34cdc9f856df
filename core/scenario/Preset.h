#pragma once

#include "core/registry/Registry.h"

namespace simwright {

inline const QString presetSuffix = QStringLiteral(".preset.json");

/// The settings of a part, without the place where it is put.
struct Preset {
    QString name;
    QString type;
    QString description;
    QJsonObject settings;
    QString file;

    /// The sensor as this part: it keeps its id, its place and when it fires, and nothing else.
    QJsonObject appliedTo(const QJsonObject& sensor) const;
};

struct PresetList {
    /// By name.
    std::vector<Preset> presets;
    /// One for each file that is no usable preset.
    std::vector<Problem> refused;
};

/// It need not exist yet.
QString userPresetFolder();

/// Those of the user, then those in the folder "presets" of each plugin folder. Of one name, the first wins.
PresetList listPresets(const Registry& registry);

/// Throws InputError unless the file holds valid settings of a sensor type that is there.
Preset loadPreset(const QString& file, const Registry& registry);

/// By its name in any case, or from a file that ends in ".json". Throws InputError.
Preset findPreset(const QString& nameOrFile, const Registry& registry);

/// Keeps a sensor's settings as the user's preset, in place of any of that name. Throws InputError.
void saveUserPreset(const QString& name, const QJsonObject& sensor, const Registry& registry);

} // namespace simwright
