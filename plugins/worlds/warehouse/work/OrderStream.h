#pragma once

#include "Orders.h"
#include "Stock.h"

#include <simwright/Random.h>

namespace simwright::warehouse {

ItemType orderStreamType();

/// Seeded orders that arrive over time. What it draws does not depend on what the robots do.
class OrderStream {
public:
    struct Arrival {
        QString name;
        Time release{};
        QStringList products;
        const Stock::Bay* bay = nullptr;
        /// The share by which it may exceed its shortest time. Empty: it has no deadline.
        std::optional<double> allowance;
    };

    /// Warns of the products that cannot be delivered, and leaves them out. Throws InputError.
    OrderStream(const Settings& object, Stock& stock, RunContext& context);

    const Settings& settings() const { return settings_; }
    /// What it warned of.
    const QStringList& faults() const { return faults_; }
    /// Time::max() if no more will come.
    Time nextRelease() const { return nextRelease_; }
    Arrival take();

private:
    struct Offer {
        const Stock::Bay* bay = nullptr;
        QStringList products;
    };

    void findOffers(Stock& stock);
    void scheduleAfter(Time time);

    Settings settings_;
    Random random_;
    std::vector<Offer> offers_;
    QStringList faults_;
    Time nextRelease_ = Time::max();
    qint64 released_ = 0;
};

} // namespace simwright::warehouse
