#include "ui/panels/status_bar.h"

namespace normscope {
namespace {

QString valuesText(const PaneFrame& pane) {
    constexpr std::size_t most = 4;
    if (pane.channel >= 0 && !pane.hovered.empty())
        return roundedText(pane.hovered[pane.channel], 5);
    QStringList numbers;
    for (std::size_t c = 0; c < std::min(pane.hovered.size(), most); ++c)
        numbers << roundedText(pane.hovered[c], 5);
    return numbers.join("  ") + (pane.hovered.size() > most ? " …" : "");
}

QString scaleText(const QString& scale) {
    return scale == "unit" ? "scaled to 0–1" : scale == "byte" ? "scaled to 0–255" : "stored values";
}

} // namespace

StatusBar::StatusBar(Session& session, const Canvas& canvas, BackgroundTask& exporting)
    : session_(session),
      canvas_(canvas),
      exporting_(exporting),
      values_(new QLabel),
      facts_(new QLabel),
      progress_(new QProgressBar),
      cancel_(new QToolButton) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    values_->setObjectName("values");
    values_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    facts_->setForegroundRole(QPalette::PlaceholderText);
    progress_->setFixedSize(220, 18);
    cancel_->setObjectName("cancel");
    cancel_->setText("Cancel");
    cancel_->setFixedHeight(20);
    setMinimumHeight(26);
    addPermanentWidget(values_, 1);
    addPermanentWidget(progress_);
    addPermanentWidget(cancel_);
    addPermanentWidget(facts_);
    progress_->hide();
    cancel_->hide();

    connect(&session, &Session::frameChanged, this, &StatusBar::showFrame);
    connect(&session, &Session::progress, this, &StatusBar::showProgress);
    connect(&exporting, &BackgroundTask::progress, this, &StatusBar::showProgress);
    connect(&exporting, &BackgroundTask::runningChanged, this, [this](bool running) {
        progress_->setRange(0, 0);
        progress_->setVisible(running);
        cancel_->setVisible(running);
    });
    connect(cancel_, &QToolButton::clicked, this, [this] {
        exporting_.cancel();
        Q_EMIT session_.noticed({"Cancelled. The files written so far are whole."});
    });
}

void StatusBar::showProgress(const QString& activity, int done, int total) {
    progress_->setFormat(activity + " %v of %m");
    progress_->setRange(0, total);
    progress_->setValue(done);
    progress_->setVisible(done < total || exporting_.isRunning());
}

void StatusBar::showFrame() {
    const Frame& frame = *session_.frame();
    progress_->setVisible(exporting_.isRunning());
    QString values;
    if (frame.request.hover && frame.panes.size() == 2 && !frame.panes[0].hovered.empty()) {
        const QPoint pixel = pixelAt(*frame.request.hover, frame.panes[0].size());
        values = QString("(%1, %2)    %3   →   %4")
                     .arg(pixel.x())
                     .arg(pixel.y())
                     .arg(valuesText(frame.panes[0]), valuesText(frame.panes[1]));
    }
    values_->setText(values);

    if (!frame.request.hover) // A frame for the cursor alone redraws nothing.
        renderTime_ = roundedText(frame.milliseconds, 2) + " ms";
    QStringList facts;
    if (const std::optional<FileInfo>& file = frame.file)
        facts << file->shape.sizeText() + QString(" × %1").arg(file->shape.channels)
              << (file->encoding.bits > 0 ? QString("%1-bit").arg(file->encoding.bits) : "float") + ", " +
                     scaleText(frame.inputScale);
    if (canvas_.zoom() > 0)
        facts << roundedText(100 * canvas_.zoom(), 3) + '%' << renderTime_;
    facts_->setText(facts.join("  ·  "));
}

} // namespace normscope
