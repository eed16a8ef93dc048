#include "core/engine/prepare.h"
#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/io/reader.h"
#include "core/kernels/samples.h"
#include "tests/bench/bench.h"
#include "ui/samples.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QStandardPaths>
#include <hwy/targets.h>
#include <opencv2/imgproc.hpp>

#include <iostream>

namespace normscope::bench {

std::vector<NamedShape> photoShapes() {
    return {{"1080p", {1920, 1080, 3}}, {"24mp", {6000, 4000, 3}}};
}

Image photograph(Shape shape, SampleType type, int which) {
    const QStringList paths = samplePhotographs();
    const Image source = openReader({paths[which % paths.size()]})->read(0).image;
    Image image(shape, type);
    parallelFor(shape.channels, [&](int c) {
        cv::Mat plane;
        cv::resize(matOf(source, c % 3), plane, {shape.width, shape.height}, 0, 0, cv::INTER_CUBIC);
        cv::Mat noise(plane.size(), CV_8S);
        cv::RNG(which * 1000 + c + 1).fill(noise, cv::RNG::UNIFORM, -3, 4);
        cv::add(plane, noise, plane, {}, CV_8U);
        plane.convertTo(matOf(image, c), depthOf(type));
    });
    return image;
}

double bestTime(const Work& work) {
    work();
    double best = HUGE_VAL;
    QElapsedTimer total;
    total.start();
    for (int run = 0; run < 1 || !total.hasExpired(250); ++run) {
        const qint64 start = total.nsecsElapsed();
        work();
        best = std::min(best, static_cast<double>(total.nsecsElapsed() - start) / 1e6);
    }
    return best;
}

Timing race(const Work& ours, const QString& peer, const Work& theirs) {
    Timing best{HUGE_VAL, peer, HUGE_VAL};
    for (int turn = 0; turn < 3; ++turn) {
        best.ours = std::min(best.ours, bestTime(ours));
        best.theirs = std::min(best.theirs, bestTime(theirs));
    }
    return best;
}

Work ourWork(const Image& input, const Recipe& recipe, Image& out) {
    // Methods skip stages when they see the same image again, so two copies take turns.
    std::array copies{input, Image(input.shape(), input.type())};
    std::copy_n(input.plane<char>(), input.bytes(), copies[1].plane<char>());
    const bool keepsStages = recipe.method().name != "lrn";
    const Encoding encoding = input.type() == SampleType::U8 ? Encoding{8, 255, true} : Encoding{};
    return [=, &out, memo = std::any()]() mutable {
        if (keepsStages)
            std::swap(copies[0], copies[1]);
        evaluate(runMethod({copies[0], {}, encoding}, recipe, memo).output, out);
    };
}

void requireAgreement(const Image& ours, const Image& theirs, double tolerance) {
    for (int c = 0; c < ours.shape().channels; ++c) {
        cv::Mat expected;
        matOf(theirs, c).convertTo(expected, CV_32F);
        if (const double error = cv::norm(matOf(ours, c), expected, cv::NORM_INF | cv::NORM_RELATIVE);
            !(error <= tolerance))
            throw Error(QString("the results differ by %1 of their largest value").arg(error));
    }
}

void inBands(const Shape& shape, const std::function<void(cv::Range)>& work) {
    parallelFor(Pieces{shape.height, std::max(1, 16384 / shape.width)},
                [&](Span rows) { work({rows.first, rows.end()}); });
}

namespace {

int runCases(QStringList arguments) {
    const bool csv = arguments.removeAll("--csv") > 0;
    if (arguments.removeAll("--avx2") > 0) // Better targets have lower bits.
        hwy::DisableTargets(HWY_AVX2 - 1);
    if (arguments.size() > 1 || arguments.value(0).startsWith('-')) {
        std::cerr << "usage: normscope-bench [--csv] [--avx2] [PREFIX]\n";
        return 2;
    }
    Cases cases;
    for (const auto add : {addLrnCases, addLcnCases, addSetCases, addDragCases, addBatchCases})
        add(cases);

    const auto print = [&](const QStringList& cells) {
        std::cout << (csv ? cells.join(',')
                          : QString("%1 %2  %3 %4 %5")
                                .arg(cells[0], -36)
                                .arg(cells[1], 9)
                                .arg(cells[2], -16)
                                .arg(cells[3], 9)
                                .arg(cells[4], 7))
                         .toStdString()
                  << '\n'
                  << std::flush;
    };
    print({"case", "ours_ms", "peer", "peer_ms", "ratio"});
    int status = 0;
    for (const Case& each : cases) {
        if (!each.name.startsWith(arguments.value(0)))
            continue;
        try {
            const auto [ours, peer, theirs] = each.run();
            print({each.name, roundedText(ours, 3), peer, roundedText(theirs, 3),
                   QString::number(theirs / ours, 'f', 2)});
        } catch (const std::exception& failure) {
            std::cerr << each.name.toStdString() << ": " << failure.what() << '\n';
            status = 1;
        }
    }
    return status;
}

} // namespace
} // namespace normscope::bench

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QStandardPaths::setTestModeEnabled(true);
    QLoggingCategory::setFilterRules("default.warning=false"); // The offscreen platform lists all that it lacks.
    const QApplication application(argc, argv);
    return normscope::bench::runCases(QApplication::arguments().mid(1));
}
