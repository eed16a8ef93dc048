#pragma once

#include "core/view/workspace.h"
#include "ui/render_worker.h"

#include <QUndoStack>

namespace normscope {

/// Something to tell the user in place, perhaps with a remedy on a button.
struct Notice {
    QString text;
    QString remedy;
    std::function<void()> apply;
};

/// All of the window's state. Widgets ask it for changes, and show what it then holds.
class Session : public QObject {
    Q_OBJECT
public:
    Session();

    const Workspace& workspace() const { return workspace_; }
    const Recipe& recipe() const { return workspace_.recipe; }
    const View& view() const { return workspace_.view; }
    /// The latest one, which may be of an earlier state. Never null.
    const FramePtr& frame() const { return frame_; }
    /// Whether the frame is final, and of the present state.
    bool isSettled() const;
    /// The recipe with the window's fit, if that is up to date; otherwise as it is.
    Recipe recipeAsFitted() const;

    QUndoStack& undoStack() { return undoStack_; }
    PageStore& store() { return store_; }

    /// Not undoable, and forgets what was.
    void restore(Workspace workspace);

    /// Leaves out those that are open. With `show`, the first becomes current.
    void addInputs(const std::vector<Input>& inputs, bool show);
    void removeInputs(const QList<int>& rows);
    void setCurrent(int row);
    void setLayout(const QString& layout);
    void setRevisions(const QHash<QString, std::size_t>& revisions);

    /// These are undoable. `setValue` throws a UsageError, and changes nothing, if the value will not do.
    void setRecipe(const Recipe& recipe);
    void setValue(const QString& key, const Value& value);
    /// With the settings that the method last had.
    void setMethod(const QString& name);
    void setPinned(const std::optional<Recipe>& pinned);
    /// The changes during one gesture, such as a drag, undo as one.
    void setGestureActive(bool active);
    bool isInGesture() const { return inGesture_; }

    void setReference(const std::optional<Input>& reference);
    void changeView(const std::function<void(View&)>& change);
    void setPaneSize(QSize size);
    void setHover(std::optional<QPointF> place);
    void setPeeking(bool peeking);

Q_SIGNALS:
    void changed();
    void frameChanged();
    void gestureEnded();
    void noticed(const normscope::Notice& notice);
    void progress(const QString& activity, int done, int total);
    void fileFailed(const QString& path, const QString& cause);

private:
    class SettingsChange;

    void changeInputs(const std::function<void(std::vector<Input>&)>& change);
    void commit();
    void render();

    Workspace workspace_;
    std::map<QString, Values> lastValues_; ///< By method.
    QSize paneSize_;
    std::optional<QPointF> hover_;
    bool peeking_ = false;
    int gestures_ = 0;
    bool inGesture_ = false;
    ViewRequest request_;
    FramePtr frame_;
    QUndoStack undoStack_;
    PageStore store_;
    RenderWorker worker_;
};

} // namespace normscope
