#pragma once

#include "core/engine/observer.h"
#include "core/engine/page_store.h"
#include "core/view/workspace.h"
#include "ui/view/sheet_layout.h"

#include <QImage>

namespace normscope {

/// A comparison or a sweep for a slide, rendered afresh on white at a size that depends only on what it shows.
/// It may be made on any thread.
class Figure {
public:
    Figure(const Workspace& workspace, PageStore& store, const Observer& observer);
    Figure(ViewRequest request, View view, PageStore& store, const Observer& observer);

    /// Those of the panes that could not be drawn.
    QStringList errors() const;
    QImage image() const;
    /// As PNG, SVG or PDF, by the extension.
    void save(const QString& path) const;
    static bool canSave(const QString& path);

private:
    void paint(QPaintDevice& device) const;

    View view_;
    SheetLayout layout_;
    Frame frame_;
};

} // namespace normscope
