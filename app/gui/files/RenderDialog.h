#pragma once

#include "model/document/Workspace.h"
#include "widgets/render/film/Destination.h"
#include "widgets/render/film/Shot.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QLabel;
class QSpinBox;

namespace marey::common {
class NumberField;
}

namespace marey::viewport {
class Navigator;
}

namespace marey::gui {

/// Asks what to render. `navigator` has the view that is offered as a camera.
class RenderDialog : public QDialog
{
    Q_OBJECT

public:
    RenderDialog(const document::Workspace &workspace, const viewport::Navigator &navigator, QWidget *parent);

    render::Shot shot() const;
    /// For the chosen format, as in QFileDialog.
    QString fileFilter() const;

private:
    render::Medium medium() const;
    void offerFormats();
    void offerCameras(const scene::Scene &scene, const viewport::Navigator &navigator);
    QSpinBox *makeNumber(const QString &name, int value, int most);
    void layOut();
    void describe();

    Timing m_timing;
    double m_time;
    std::vector<render::CameraChoice> m_choices;
    QComboBox *m_format;
    QComboBox *m_camera;
    QSpinBox *m_width;
    QSpinBox *m_height;
    QSpinBox *m_first;
    QSpinBox *m_last;
    common::NumberField *m_rate;
    QCheckBox *m_grid;
    QCheckBox *m_transparent;
    QCheckBox *m_blur;
    QCheckBox *m_draft;
    QLabel *m_summary;
    QDialogButtonBox *m_buttons;
};

} // namespace marey::gui
