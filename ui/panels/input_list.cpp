#include "ui/panels/input_list.h"

#include <QKeyEvent>

namespace normscope {

InputList::InputList(Session& session) : session_(session), model_(session) {
    setAccessibleName("Open images");
    setModel(&model_);
    setIconSize({56, 42});
    setSpacing(2);
    setUniformItemSizes(true);
    setLayoutMode(QListView::Batched);
    setBatchSize(2000);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(QAbstractItemView::ExtendedSelection);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setFrameShape(QFrame::NoFrame);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(&session, &Session::changed, this, [this] {
        if (currentIndex().row() != session_.workspace().current)
            setCurrentIndex(model_.index(session_.workspace().current));
    });
}

void InputList::removeSelected() {
    QList<int> rows;
    for (const QModelIndex& index : selectedIndexes())
        rows << index.row();
    if (rows.isEmpty() && session_.workspace().currentInput())
        rows << session_.workspace().current;
    session_.removeInputs(rows);
}

void InputList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        event->ignore(); // These are the window's.
    else
        QListView::keyPressEvent(event);
}

void InputList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
    session_.setCurrent(current.row());
}

} // namespace normscope
