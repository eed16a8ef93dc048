#include "core/analysis/python_code.h"
#include "core/engine/fit.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/tool_dialog.h"
#include "ui/panels/widgets.h"

#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>

namespace normscope {
namespace {

class CodeDialog : public ToolDialog {
public:
    CodeDialog(Session& session, QWidget* parent)
        : ToolDialog("Python code", parent),
          session_(session),
          target_(newChoice("target")),
          code_(new QPlainTextEdit),
          remark_(new Remark),
          copy_(addButton("Copy", [this] { QGuiApplication::clipboard()->setText(file_.text); })),
          save_(addButton("Save…", [this] { save(); })) {
        target_->addItems({"NumPy function", "PyTorch module"});
        code_->setReadOnly(true);
        code_->setAccessibleName("Code");
        code_->setLineWrapMode(QPlainTextEdit::NoWrap);
        code_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        add(newRow("Write as", target_));
        add(code_, 1);
        add(remark_);
        resize(860, 580);
        connect(target_, &QComboBox::currentIndexChanged, this, [this] { generate(); });
        connect(&session, &Session::changed, this, [this] {
            if (shown_ != std::pair(session_.recipe(), session_.workspace().inputs))
                generate();
        });
        connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) { remark_->say(message, true); });
        generate();
    }

private:
    void generate() {
        shown_ = {session_.recipe(), session_.workspace().inputs};
        showFile({});
        task_.cancel();
        task_.start([this, recipe = session_.recipeAsFitted(), set = shown_.second,
                     target = static_cast<Target>(target_->currentIndex())](const Observer& observer) {
            return [this,
                    file = pythonFileOf(fitted(recipe, *set, MixedSizes::ResizeToCommonest, session_.store(), observer),
                                        target)] { showFile(file); };
        });
    }

    void showFile(const PythonFile& file) {
        file_ = file;
        code_->setPlainText(file.text);
        copy_->setEnabled(!file.text.isEmpty());
        save_->setEnabled(!file.text.isEmpty());
        remark_->say(file.tableName.isEmpty()
                         ? ""
                         : "Save also writes " + file.tableName + ", which must stay beside the code.");
    }

    void save() {
        askToSave(this, "Save code", "normalize", {"Python (*.py)"}, true, [this](const QString& path, int) {
            task_.start([this, path, file = file_](const Observer&) {
                savePython(file, path);
                return [this, path] { remark_->say("Saved " + path); };
            });
        });
    }

    Session& session_;
    QComboBox* target_;
    QPlainTextEdit* code_;
    Remark* remark_;
    QPushButton* copy_;
    QPushButton* save_;
    std::pair<Recipe, InputSet> shown_;
    PythonFile file_;
    BackgroundTask task_;
};

} // namespace

QDialog* newCodeDialog(Session& session, QWidget* parent) {
    return new CodeDialog(session, parent);
}

} // namespace normscope
