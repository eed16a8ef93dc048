#pragma once

#include <QApplication>

#include <memory>

namespace normscope {

/// Qt's application object, which sees none of our arguments.
std::unique_ptr<QApplication> newApplication();

} // namespace normscope
