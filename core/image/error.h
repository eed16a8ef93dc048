#pragma once

#include <QString>

#include <stdexcept>

namespace normscope {

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// The request is wrong as a whole, so nothing is done.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Unwinds work that nobody wants any more. Not a std::exception, so that handlers of failures let it pass.
struct Cancelled {};

/// What to tell the user about any exception, running out of memory included.
QString messageOf(const std::exception& failure);

} // namespace normscope
