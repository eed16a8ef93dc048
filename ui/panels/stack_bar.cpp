#include "ui/panels/stack_bar.h"

#include "ui/panels/widgets.h"

#include <QBoxLayout>

namespace normscope {
namespace {

QWidget* newGroup(const QString& label, const QWidgetList& controls) {
    auto* group = new QWidget;
    auto* line = new QHBoxLayout(group);
    line->setContentsMargins(0, 0, 12, 0);
    line->addWidget(new QLabel(label));
    for (QWidget* control : controls)
        line->addWidget(control);
    controls[0]->setObjectName(label.toLower());
    controls[0]->setAccessibleName(label);
    return group;
}

} // namespace

StackBar::StackBar(Session& session)
    : session_(session),
      page_(new QSlider(Qt::Horizontal)),
      pageNumber_(new QLabel),
      channel_(new QSpinBox),
      layout_(newChoice({})) {
    channel_->setSpecialValueText("all");
    channel_->setMinimumWidth(64);
    layout_->addItems(tensorLayouts());
    layout_->setPlaceholderText("Choose…");
    layout_->setToolTip("The order of the array's axes: n pages, c channels, h height, w width");
    pageNumber_->setMinimumWidth(64);
    auto* all = new QToolButton;
    all->setText("All");
    all->setAccessibleName("All channels");
    groups_ = {newGroup("Channel", {channel_, all}), newGroup("Axes", {layout_}),
               newGroup("Page", {page_, pageNumber_})};
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(12, 4, 0, 4);
    for (QWidget* group : groups_)
        line->addWidget(group, group == groups_.back() ? 100 : 0);
    line->addStretch(1);

    connect(page_, &QSlider::valueChanged, this,
            [this](int page) { session_.changeView([&](View& view) { view.page = page; }); });
    connect(channel_, &QSpinBox::valueChanged, this,
            [this](int channel) { session_.changeView([&](View& view) { view.channel = channel; }); });
    connect(all, &QToolButton::clicked, this, [this] { channel_->setValue(-1); });
    connect(layout_, &QComboBox::textActivated, &session, &Session::setLayout);
    connect(&session, &Session::frameChanged, this, &StackBar::showState);
    showState();
}

void StackBar::step(int by) {
    if (page_->maximum() > 0)
        page_->setValue(page_->value() + by);
    else
        channel_->setValue(channel_->value() + by);
}

void StackBar::showState() {
    const Frame& frame = *session_.frame();
    const View& view = session_.view();
    const Input& input = frame.request.focus.input;
    const FileInfo file = frame.file.value_or(FileInfo{.layout = input.layout});
    int channels = 1;
    for (const PaneFrame& pane : frame.panes)
        channels = std::max(channels, pane.shape.channels);

    const QSignalBlocker quietPage(page_);
    const QSignalBlocker quietChannel(channel_);
    page_->setRange(0, file.pages - 1);
    page_->setValue(view.page);
    pageNumber_->setText(QString("%1 of %2").arg(page_->value() + 1).arg(file.pages));
    if (const int last = channels > 1 ? channels - 1 : -1; channel_->minimum() != -1 || channel_->maximum() != last)
        channel_->setRange(-1, last);
    if (channel_->value() != view.channel)
        channel_->setValue(view.channel);
    layout_->setCurrentIndex(layout_->findText(file.layout));

    const bool tensor = !file.layout.isEmpty() || (!frame.file && input.path.endsWith(".npy", Qt::CaseInsensitive));
    const std::array wanted{channels > 1, tensor, file.pages > 1};
    for (std::size_t group = 0; group < groups_.size(); ++group)
        groups_[group]->setVisible(wanted[group]);
    // A photograph needs none of this until one of its channels is on view.
    setVisible(tensor || file.pages > 1 || (channels > 1 && (channels != 3 || view.channel >= 0)));
}

} // namespace normscope
