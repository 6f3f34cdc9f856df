#pragma once

#include <simwright/cardeck/Controller.h>

// The bodies that the API sends. openapi.yaml documents them. Points are in the ship's frame.
namespace simwright::http_api {

/// Every sensor's reading in one cycle.
struct Frame {
    Time time{};
    QJsonArray sensors;
    std::vector<double> ranges;
};

/// A notice, with all that it says.
struct PortNotice {
    /// Counts up from 1.
    qint64 sequence = 0;
    cardeck::Notice::Kind kind{};
    Time time{};
    cardeck::Booking vehicle;
    /// Empty for a vehicle that waits for no light.
    QString loadingLane;
};

QJsonObject siteJson(const cardeck::Site& site, const cardeck::Posts& posts);
QJsonObject vehiclesJson(const cardeck::Site& site, const cardeck::CheckInList& vehicles);
QJsonObject planJson(const cardeck::Voyage& voyage);

QJsonObject frameJson(const Frame& frame);
QJsonObject readingJson(const Frame& frame, qsizetype sensor);
QJsonObject noticeJson(const PortNotice& notice);
QByteArray noticeXml(const PortNotice& notice);

} // namespace simwright::http_api
