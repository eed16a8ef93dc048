#include "core/methods/registry.h"

#include "core/image/error.h"

namespace normscope {

/// Defined in the method's own file.
#define NORMSCOPE_METHOD(declaration)                                                                                  \
    [] {                                                                                                               \
        extern Method declaration();                                                                                   \
        return declaration();                                                                                          \
    }()

const std::vector<Method>& methods() {
    static const std::vector<Method> all{
        NORMSCOPE_METHOD(lrnMethod),         NORMSCOPE_METHOD(lcnMethod), NORMSCOPE_METHOD(whitenMethod),
        NORMSCOPE_METHOD(standardizeMethod), NORMSCOPE_METHOD(zcaMethod), NORMSCOPE_METHOD(claheMethod),
        NORMSCOPE_METHOD(noneMethod),
    };
    return all;
}

const Method& methodNamed(const QString& name) {
    QStringList names;
    for (const Method& method : methods()) {
        if (method.name == name)
            return method;
        names << method.name;
    }
    throw UsageError(QString("there is no method “%1”; choose from %2").arg(name, names.join(", ")));
}

} // namespace normscope
