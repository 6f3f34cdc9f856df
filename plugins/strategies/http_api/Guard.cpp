#include "Guard.h"

#include <QCryptographicHash>
#include <QHostAddress>
#include <QUrl>

namespace simwright::http_api {
namespace {

bool namesLoopback(const QByteArray& hostHeader)
{
    const QUrl url("http://" + QString::fromLatin1(hostHeader), QUrl::StrictMode);
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

bool bears(const QByteArray& authorization, const QByteArray& token)
{
    const QByteArray scheme = "bearer ";
    // The time that comparing hashes takes tells nothing about the token.
    const auto hashOf = [](const QByteArray& text) {
        return QCryptographicHash::hash(text, QCryptographicHash::Sha256);
    };
    return authorization.left(scheme.size()).toLower() == scheme &&
           hashOf(authorization.mid(scheme.size()).trimmed()) == hashOf(token);
}

} // namespace

std::optional<Response> denialOf(const Credentials& credentials, const QByteArray& token)
{
    // Any page in the user's browser can send to loopback. The browser then adds this header.
    if (!credentials.origin.isEmpty())
        return refusal(Status::Forbidden, "web pages may not use this API, and the request has an Origin");
    if (!token.isEmpty() && !bears(credentials.authorization, token)) {
        Response response =
            refusal(Status::Unauthorized, credentials.authorization.isEmpty()
                                              ? "send the token as 'Authorization: Bearer TOKEN'"
                                              : "the token is wrong");
        response.headers = {{"WWW-Authenticate", "Bearer"}};
        return response;
    }
    // A page whose own name has been made to resolve to loopback reads with no Origin, but under that name.
    if (token.isEmpty() && !namesLoopback(credentials.host))
        return refusal(Status::Forbidden,
                       "without a token, the Host must be localhost or a loopback address");
    return std::nullopt;
}

} // namespace simwright::http_api
