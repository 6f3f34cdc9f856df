#pragma once

#include <QByteArray>
#include <QString>

#include <functional>
#include <initializer_list>
#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace simwright {

/// An SQLite file. Every failure throws InputError with the file's name.
class Database {
public:
    enum class Mode { Create, Read };
    using Value = std::variant<qint64, QString, QByteArray>;

    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
        qint64 integer(int column) const;
        QByteArray bytes(int column) const;
        QString text(int column) const { return QString::fromUtf8(bytes(column)); }

    private:
        sqlite3_stmt* statement_;
    };

    Database(QString file, Mode mode);

    /// Runs one statement, and calls `each` for every row of its result.
    void execute(const char* sql, std::initializer_list<Value> values = {},
                 const std::function<void(const Row&)>& each = {});

private:
    void check(int status) const;

    QString file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

} // namespace simwright
