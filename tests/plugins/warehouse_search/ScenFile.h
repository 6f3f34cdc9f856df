#pragma once

#include "tests/support/Files.h"

#include <simwright/warehouse/Grid.h>

#include <QDir>
#include <QFileInfo>

#include <vector>

namespace simwright::testing {

/// A well-formed Moving AI problem, read without the product's importer.
struct ScenFile {
    struct Row {
        warehouse::CellId start;
        warehouse::CellId goal;
        double length = 0;
    };

    warehouse::Grid grid;
    std::vector<Row> rows;

    explicit ScenFile(const QString& file)
    {
        const QByteArrayList lines = contentsOf(file).trimmed().split('\n');
        for (const QByteArray& line : lines.mid(1)) {
            const QByteArrayList words = line.trimmed().split('\t');
            if (rows.empty())
                readMap(QFileInfo(file).dir().filePath(words[1].split('/').last()));
            rows.push_back({grid.cellAt(words[5].toInt(), words[4].toInt()),
                            grid.cellAt(words[7].toInt(), words[6].toInt()), words[8].toDouble()});
        }
    }

private:
    void readMap(const QString& file)
    {
        const QByteArrayList lines = contentsOf(file).trimmed().split('\n').mid(4);
        grid = {static_cast<int>(lines.size()), static_cast<int>(lines.front().trimmed().size())};
        for (int row = 0; row < grid.rows(); ++row) {
            for (int column = 0; column < grid.columns(); ++column)
                grid.setBlocked(grid.cellAt(row, column), lines[row][column] != '.');
        }
    }
};

} // namespace simwright::testing
