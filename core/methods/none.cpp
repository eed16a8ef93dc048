#include "core/kernels/samples.h"
#include "core/methods/method.h"

namespace normscope {

Method noneMethod() {
    return {.name = "none",
            .title = "None",
            .summary = "Preparation only",
            .formula = [](const Values&) { return "y = x"; },
            .run =
                [](const Task& task) {
                    const Field output = valuesOf(task.page.image);
                    return Result{output, {}, [output](QPoint at, int channel) {
                                      const double y = output.at(output.shape.indexOf(at.x(), at.y()))[channel];
                                      return Explanation{{{"y", "x", y}}, {at, at}, {channel, 1}};
                                  }};
                },
            .python =
                [](const Values&, const Image&, Target target) {
                    return PythonCode{QString("def none(x: %1) -> %1:\n    return x\n")
                                          .arg(target == Target::NumPy ? "Array" : "Tensor")};
                }};
}

} // namespace normscope
