#include "core/image/error.h"

#include <opencv2/core.hpp>

namespace normscope {

QString messageOf(const std::exception& failure) {
    const auto* fromOpenCv = dynamic_cast<const cv::Exception*>(&failure);
    if (dynamic_cast<const std::bad_alloc*>(&failure) || (fromOpenCv && fromOpenCv->code == cv::Error::StsNoMem))
        return "there is not enough memory";
    return QString::fromUtf8(failure.what()).simplified();
}

} // namespace normscope
