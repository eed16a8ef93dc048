#include "ui/panels/input_model.h"

#include "core/image/error.h"
#include "core/kernels/samples.h"
#include "core/view/reduce.h"
#include "ui/theme.h"
#include "ui/view/legend.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace normscope {
namespace {

constexpr QSize thumbnailSize(112, 84); // Twice the size on screen.
constexpr int mostWanted = 64;

QImage thumbnailOf(const Page& page) {
    const Image image = page.image.shape().channels == 3 ? page.image : page.image.channel(0);
    const QSize whole(image.shape().width, image.shape().height);
    const QSize fitted = whole.scaled(thumbnailSize, Qt::KeepAspectRatio).expandedTo({1, 1});
    const Viewport all{fitted.boundedTo(whole), {QPoint(), fitted.boundedTo(whole)}};
    Extent extent;
    const Image values = reduce(valuesOf(image), all, std::nullopt, &extent);
    const Range range = page.encoding.bits == 8 && page.encoding.isUnsigned ? Range{0, page.encoding.white}
                                                                            : Range{extent.least, extent.greatest};

    QImage thumbnail(thumbnailSize, QImage::Format_ARGB32_Premultiplied);
    thumbnail.fill(Qt::transparent);
    QRect place(QPoint(), fitted);
    place.moveCenter(thumbnail.rect().center());
    QPainter(&thumbnail).drawImage(place, imageOf(colourize(values, {}, range, ColourMap::Gray)));
    return thumbnail;
}

QIcon iconOf(const QImage& image) {
    QIcon icon(QPixmap::fromImage(image));
    icon.addPixmap(QPixmap::fromImage(image), QIcon::Selected); // Untinted.
    return icon;
}

} // namespace

InputModel::InputModel(Session& session) : session_(session), inputs_(session.workspace().inputs), thumbnails_(400) {
    connect(&session, &Session::changed, this, &InputModel::follow);
    connect(&session, &Session::fileFailed, this, &InputModel::markFailed);
    connect(&task_, &BackgroundTask::runningChanged, this, &InputModel::makeThumbnail, Qt::QueuedConnection);
    connect(&session, &Session::frameChanged, this, &InputModel::makeThumbnail);
}

int InputModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(inputs_->size());
}

QVariant InputModel::data(const QModelIndex& index, int role) const {
    const Input& input = inputs_->at(index.row());
    const QString failure = failures_.value(input.path, notExported_.value(input.path));
    if (role == Qt::DisplayRole)
        return QFileInfo(input.path).fileName();
    if (role == Qt::ToolTipRole)
        return plainTip(failure.isEmpty() ? input.path : input.path + '\n' + failure);
    if (role == Qt::AccessibleDescriptionRole)
        return failure;
    if (role == Qt::ForegroundRole && !failure.isEmpty())
        return errorColour(QGuiApplication::palette());
    if (role != Qt::DecorationRole)
        return {};
    if (!failure.isEmpty())
        return iconNamed("failed");
    if (const QIcon* thumbnail = thumbnails_[input.path])
        return *thumbnail;
    if (!wanted_.contains(input))
        wanted_.append(input);
    if (wanted_.size() > mostWanted)
        wanted_.removeFirst();
    QMetaObject::invokeMethod(const_cast<InputModel*>(this), &InputModel::makeThumbnail, Qt::QueuedConnection);
    return iconNamed("pending");
}

void InputModel::markFailed(const QString& path, const QString& cause) {
    failures_[path] = cause;
    refresh();
}

void InputModel::markNotExported(const QString& path, const QString& cause) {
    notExported_[path] = cause;
    refresh();
}

void InputModel::startExport() {
    notExported_.clear();
    refresh();
}

void InputModel::refresh() {
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0), index(rowCount() - 1));
}

void InputModel::follow() {
    const InputSet inputs = session_.workspace().inputs;
    if (inputs == inputs_)
        return;
    const auto forget = [this](const Input& input) {
        failures_.remove(input.path);
        notExported_.remove(input.path);
        thumbnails_.remove(input.path);
        wanted_.removeOne(input);
    };
    if (std::ranges::mismatch(*inputs_, *inputs, {}, &Input::path, &Input::path).in1 != inputs_->end()) {
        QHash<QString, const Input*> kept;
        for (const Input& input : *inputs)
            kept[input.path] = &input;
        for (const Input& input : *inputs_)
            if (!kept.contains(input.path) || *kept[input.path] != input)
                forget(input);
        beginResetModel();
        inputs_ = inputs;
        return endResetModel();
    }
    for (int row = 0; row < rowCount(); ++row)
        if (const Input& input = inputs->at(row); input != inputs_->at(row)) {
            forget(inputs_->at(row));
            if (!QFileInfo::exists(input.path))
                failures_[input.path] = "the file is missing";
        }
    const bool longer = inputs->size() > inputs_->size();
    if (longer)
        beginInsertRows({}, rowCount(), static_cast<int>(inputs->size()) - 1);
    inputs_ = inputs;
    if (longer)
        endInsertRows();
    refresh();
}

void InputModel::makeThumbnail() {
    // The picture on view comes first.
    wanted_.removeIf(
        [this](const Input& input) { return thumbnails_.contains(input.path) || failures_.contains(input.path); });
    if (task_.isRunning() || wanted_.isEmpty() || !session_.isSettled())
        return;
    task_.start([this, input = wanted_.takeFirst()](const Observer&) {
        QImage thumbnail;
        QString failure;
        try {
            thumbnail = thumbnailOf(session_.store().page(input, 0));
        } catch (const std::exception& thrown) {
            failure = messageOf(thrown);
        }
        return [=, this] {
            const bool current = std::ranges::find(*inputs_, input) != inputs_->end();
            if (current && failure.isEmpty())
                thumbnails_.insert(input.path, new QIcon(iconOf(thumbnail)));
            else if (current)
                failures_[input.path] = failure;
            wanted_.clear(); // The view asks again for what it still shows.
            refresh();
        };
    });
}

} // namespace normscope
