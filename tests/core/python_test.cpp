#include "core/analysis/python_code.h"
#include "tests/support/support.h"

using namespace normscope;
using namespace normscope::testing;

class PythonTest : public QObject {
    Q_OBJECT

    /// Runs each module as a script, and then on an image that is not its own sample. One interpreter serves all.
    static void checkEveryMethod(Target target, const QString& call) {
        const QStringList recipes{"lrn",
                                  "lrn size=4 convention=onnx k=0",
                                  "cifar10-caffe",
                                  "alexnet features=gabor",
                                  "lcn",
                                  "lcn radius=30 channels=separate",
                                  "article-lcn floor=20 resize=12x31",
                                  "lcn border=replicate gray=true",
                                  "whiten",
                                  "article-whiten resize=5x4",
                                  "standardize",
                                  "standardize over=channel",
                                  "standardize over=set",
                                  "imagenet",
                                  "zca patch=3",
                                  "none input-scale=unit input-max=4095"};
        const Folder folder;
        const std::vector set{noise({29, 18, 3}), noise({29, 18, 3}, SampleType::U8, 2),
                              noise({29, 18, 3}, SampleType::U8, 3)};
        folder.save("x.npy", set[0]);
        for (int index = 0; const QString& text : recipes)
            savePython(pythonFileOf(fittedOn(recipeOf(text), set), target), folder / QString("m%1.py").arg(index++));
        folder.write("check.py", QString("import runpy, numpy as np\n"
                                         "x = np.load('x.npy')\n"
                                         "for i in range(%1):\n"
                                         "    m = runpy.run_path(f'm{i}.py', run_name='__main__')\n"
                                         "    np.save(f'y{i}.npy', %2)\n")
                                     .arg(recipes.size())
                                     .arg(call)
                                     .toUtf8());
        const Outcome outcome = folder.shell("python3 check.py");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QCOMPARE(outcome.out.count("agrees with Normscope"), recipes.size());
        for (int index = 0; const QString& text : recipes)
            VERIFY_CLOSE(openReader({folder / QString("y%1.npy").arg(index++), "chw"})->read(0).image,
                         compute(fittedOn(recipeOf(text), set), set[0]), 2e-4, 1e-4);
    }

private Q_SLOTS:
    void numpy() { checkEveryMethod(Target::NumPy, "m['normalize'](x.transpose(1, 2, 0)).transpose(2, 0, 1)"); }

    void pytorch() {
        if (!qEnvironmentVariableIsSet("NORMSCOPE_REQUIRE_TORCH") &&
            Folder().shell("python3 -c 'import torch'").status != 0)
            QSKIP("PyTorch is not installed");
        checkEveryMethod(Target::PyTorch, "m['Normalize']()(m['torch'].from_numpy(x)[None])[0].numpy()");
    }

    void theSelfCheckNoticesAnEdit() {
        const Folder folder;
        folder.write("m.py", pythonFileOf(Recipe(), Target::NumPy).text.replace("BETA = 0.75", "BETA = 0.76").toUtf8());
        VERIFY_MENTIONS(folder.shell("python3 m.py").errors, "AssertionError");
    }

    void aStepWithoutAFormIsNamed() {
        VERIFY_REFUSED(pythonFileOf(Recipe("clahe"), Target::PyTorch), "“clahe” has no faithful form in PyTorch");
        VERIFY_REFUSED(pythonFileOf(Recipe("whiten"), Target::NumPy), "fitted statistics");
    }
};

QTEST_GUILESS_MAIN(PythonTest)
#include "python_test.moc"
