#include "DhTable.h"
#include "Model.h"

namespace simwright::armlab {

Schema figureProperties()
{
    const auto of = [](const QJsonArray& sources, const Property& property) {
        return property.shownIf("source", sources);
    };
    const QJsonArray placed{"chain", "urdf", "dh"};
    const Schema figure{
        prop::choice(
            "source", {"drawn", "chain", "urdf", "dh"},
            "Joints drawn in the views, a chain by numbers, a URDF file or a Denavit-Hartenberg table."),
        of({"drawn", "chain"},
           prop::choice(
               "space", {"auto", "2d", "3d"},
               "Joints are hinges about Z in 2d, and balls in 3d. auto is 2d until a joint leaves the "
               "ground plane or is made a ball.")),
        of({"chain"},
           prop::integer("links", 10, "How many links. The joints are j0, j1 and so on.").within(1, 2e6)),
        of({"chain"}, prop::number("link_length_m", 0.1, "m", "The length of each link.").within(1e-6, 1e4)),
        of({"chain"},
           prop::number("bend_deg", 10, "deg", "The rest angle of each inner joint.").within(-180, 180)),
        of({"chain"}, prop::number("twist_deg", 5, "deg", "In 3d, how far each bend is rolled from the last.")
                          .within(-180, 180)),
        of({"chain"},
           prop::number("limit_deg", 0, "deg", "How far each joint turns either way. 0 is no limit.")
               .within(0, 360)),
        of({"urdf"}, prop::file("file", "The URDF file.")),
        of({"urdf"},
           prop::file("package_folder",
                      "Where to look first for the meshes. Empty: near the file, and where ROS does.")),
        of({"dh"},
           prop::choice("convention", {"standard", "modified"},
                        "A standard row is Rz Tz Tx Rx. A modified one, as in Craig, is Rx Tx Rz Tz.")),
        of({"dh"},
           prop::table("dh_rows", dhColumns(), "A row for each joint, from the base.").labelled("Table")),
        of({"dh"},
           prop::file("dh_file", "A CSV file that takes the place of the table.").labelled("Table file")),
        of(placed, prop::position().as(Role::None)),
        of(placed, prop::rotation().as(Role::None)),
        prop::number("thickness_m", 0, "m", "Of links that are drawn as sticks. 0 suits it to the figure.")
            .within(0, 1e3)};
    return {
        prop::group("figure", figure, "The arm or other jointed figure."),
        prop::text("base", "", "The root: the link or joint that stays put. Empty: the figure's first link.")
            .naming({"joint"})
            .labelled("Root (base)"),
        prop::text("tip", "",
                   "The effector, or several parted by commas, of which the best serves. Empty: "
                   "every end.")
            .naming({"joint"})
            .labelled("Effector (tip)")};
}

ItemType jointType()
{
    const auto angle = [](const char* key, double initial, const char* help) {
        return prop::number(key, initial, "deg", help)
            .within(-3600, 3600)
            .shownIf("kind", {"auto", "hinge", "ball"});
    };
    const auto length = [](const char* key, double initial, const char* help) {
        return prop::number(key, initial, "m", help).within(-1e4, 1e4).shownIf("kind", {"slide"});
    };
    const QJsonArray moving{"auto", "hinge", "ball", "slide"};
    return {
        "joint",
        "Joint",
        "A point of a drawn figure. A link joins it to its parent, and it moves all that hangs from it.",
        {prop::position(),
         prop::text("parent", "", "The joint that it hangs from. Empty: the first.").naming({"joint"}),
         prop::choice("kind", {"auto", "hinge", "ball", "slide", "fixed"},
                      "auto is a hinge in 2d, and a ball in 3d."),
         prop::vector("axis", {0, 0, 0}, "",
                      "What it turns about or slides along. Zero: about Z (Y for an upright link), or along "
                      "its link.")
             .shownIf("kind", moving),
         angle("rest_deg", 0, "How far it is turned at rest from the way it is drawn."),
         length("rest_m", 0, "How far it has slid at rest from where it is drawn."),
         prop::flag("limited", false, "Whether the limits hold.").shownIf("kind", moving),
         angle("lower_deg", -90, "A hinge's lower limit, from the way it is drawn.")
             .shownIf("kind", {"auto", "hinge"}),
         angle("upper_deg", 90, "A hinge's upper limit, or how far a ball turns in any direction."),
         length("lower_m", 0, "The lower limit, from where it is drawn."),
         length("upper_m", 0.2, "The upper limit, from where it is drawn.")}};
}

} // namespace simwright::armlab
