#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QSvgRenderer>
#include <QTextDocument>

#include <array>

namespace normscope {
namespace {

bool isDark(const QPalette& palette) {
    return palette.window().color().lightness() < 128;
}

QPalette paletteOf(QColor window, QColor base, QColor button, QColor text, QColor accent) {
    QPalette palette(button, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, accent);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(role, text);
    palette.setColor(QPalette::PlaceholderText, quietColour(palette));
    text.setAlpha(100);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, text);
    return palette;
}

/// Fusion without its stock icons, and where a click on a slider's groove goes straight there.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

class LineIcon : public QIconEngine {
public:
    explicit LineIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new LineIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        const QColor colour =
            QApplication::palette().color(mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText);
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.35 : 0.85);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        return drawn;
    }

private:
    QByteArray svg_;
};

} // namespace

void applyTheme(const QString& name) {
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle(new Style);
        return dark;
    }();
    const bool dark = name == "dark" || (name != "light" && systemIsDark);
    QApplication::setPalette(dark ? paletteOf(0x2b2d31, 0x1c1d20, 0x3a3d43, 0xe6e7ea, 0x3b7dd8) : lightPalette());
}

QPalette lightPalette() {
    return paletteOf(0xf2f3f5, 0xffffff, 0xf2f3f5, 0x1f2328, 0x2a6fd1);
}

QIcon iconNamed(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new LineIcon(file.readAll())) : QIcon();
}

QColor quietColour(const QPalette& palette) {
    return isDark(palette) ? 0xa4a9b1 : 0x5d6570;
}

QColor errorColour(const QPalette& palette) {
    return isDark(palette) ? 0xff8a80 : 0xb3261e;
}

QColor channelColour(int channel, int channels, const QPalette& palette) {
    constexpr std::array<QRgb, 3> colours{0xe5484d, 0x30a46c, 0x3e7bfa};
    return channels == 3 ? colours.at(channel) : quietColour(palette);
}

QString channelName(int channel, int channels) {
    return channels == 3 ? QString("RGB").sliced(channel, 1) : QString::number(channel);
}

QString plainTip(const QString& text) {
    return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace normscope
