#pragma once

#include "ui/background_task.h"
#include "ui/session.h"

#include <QAbstractListModel>
#include <QCache>
#include <QIcon>

namespace normscope {

/// The open files, with their faults. Thumbnails are made only for the rows that a view asks about.
class InputModel : public QAbstractListModel {
    Q_OBJECT
public:
    explicit InputModel(Session& session);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    /// Until the file changes, or the next export starts.
    void markNotExported(const QString& path, const QString& cause);
    void startExport();

private:
    void markFailed(const QString& path, const QString& cause);
    void follow();
    void makeThumbnail();
    void refresh();

    Session& session_;
    InputSet inputs_;
    QHash<QString, QString> failures_;
    QHash<QString, QString> notExported_;
    QCache<QString, QIcon> thumbnails_;
    mutable QList<Input> wanted_;
    BackgroundTask task_;
};

} // namespace normscope
