#include "core/analysis/robustness.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/tool_dialog.h"
#include "ui/panels/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>

#include <cmath>

namespace normscope {
namespace {

class RobustnessDialog : public ToolDialog {
public:
    RobustnessDialog(Session& session, QWidget* parent)
        : ToolDialog("Robustness", parent),
          session_(session),
          table_(new QTableWidget),
          remark_(new Remark),
          measure_(addButton("Measure again", [this] { measure(); })),
          cancel_(addButton("Cancel",
                            [this] {
                                task_.cancel();
                                remark_->say("Cancelled.");
                            })),
          copy_(addButton("Copy as CSV", [this] { QGuiApplication::clipboard()->setText(csv_); })) {
        table_->setAccessibleName("What survives each disturbance");
        table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        add(newText("How much of each disturbance is left after normalization, relative to the output's own contrast. "
                    "1 is as much as without normalization, 0 is none, and above 1 it is amplified. "
                    "Pin settings to compare two. This says nothing about a model's accuracy."));
        add(table_, 1);
        add(remark_);
        resize(780, 380);
        connect(&task_, &BackgroundTask::runningChanged, this, [this](bool running) {
            measure_->setEnabled(!running);
            cancel_->setEnabled(running);
        });
        connect(&task_, &BackgroundTask::progress, this, [this](const QString& activity, int done, int total) {
            remark_->say(QString("%1 %2 of %3…").arg(activity).arg(done).arg(total));
        });
        connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) { remark_->say(message, true); });
        connect(&task_, &BackgroundTask::fileFailed, &session, &Session::fileFailed);
        measure();
    }

private:
    void measure() {
        std::vector recipes{session_.recipeAsFitted()};
        if (const std::optional<Recipe>& pinned = session_.workspace().pinned)
            recipes.insert(recipes.begin(), *pinned);
        table_->setRowCount(0);
        copy_->setEnabled(false);
        task_.start([this, recipes, set = session_.workspace().inputs](const Observer& observer) {
            return [this, table = measureRobustness(recipes, *set, session_.store(), observer)] { showTable(table); };
        });
    }

    void showTable(const RobustnessTable& table) {
        table_->setRowCount(static_cast<int>(table.disturbances.size()));
        table_->setColumnCount(static_cast<int>(table.recipes.size()));
        table_->setVerticalHeaderLabels(table.disturbances);
        table_->setHorizontalHeaderLabels(table.recipes);
        for (int row = 0; row < table_->rowCount(); ++row)
            for (int column = 0; column < table_->columnCount(); ++column) {
                const double survival = table.survival[row][column];
                auto* cell = new QTableWidgetItem(std::isnan(survival) ? "blank" : QString::number(survival, 'f', 2));
                cell->setTextAlignment(Qt::AlignCenter);
                table_->setItem(row, column, cell);
            }
        csv_ = table.csv();
        copy_->setEnabled(true);
        remark_->say(QString("The mean over a set of %1.").arg(table.images));
    }

    Session& session_;
    QTableWidget* table_;
    Remark* remark_;
    QPushButton* measure_;
    QPushButton* cancel_;
    QPushButton* copy_;
    QString csv_;
    BackgroundTask task_;
};

} // namespace

QDialog* newRobustnessDialog(Session& session, QWidget* parent) {
    return new RobustnessDialog(session, parent);
}

} // namespace normscope
