#include "Urdf.h"

#include "Xml.h"

#include <simwright/Text.h>

#include <QHash>

#include <algorithm>
#include <cmath>

namespace simwright::armlab {
namespace {

const QString xacroAdvice = QStringLiteral("this is a xacro file, so expand it first: xacro FILE > arm.urdf");

/// A link as the file has it, before the tree is put in order.
struct Node {
    QString name;
    /// Null for a link that only a joint names.
    const XmlElement* link = nullptr;
    /// The joint whose child it is.
    const XmlElement* joint = nullptr;
    /// The line that first names it.
    qint64 line = 0;
    std::vector<std::size_t> children;
};

class UrdfReader {
public:
    explicit UrdfReader(const QString& file) : file_(file), robot_(readXml(file)) {}

    Urdf read()
    {
        if (robot_.name != "robot")
            fail(robot_.line, "a URDF file begins with <robot>, not <" + robot_.name + '>');
        urdf_.figure.name = robot_.text("name");
        collectLinks();
        collectJoints();
        addLinksFrom(findRoot());
        connectMimics();
        if (!hasVisuals_)
            showCollisions();
        return std::move(urdf_);
    }

private:
    [[noreturn]] void fail(qint64 line, const QString& cause) const
    {
        throw InputError(file_, linePlace(line), cause);
    }

    void warn(qint64 line, const QString& cause)
    {
        urdf_.warnings.push_back({file_, linePlace(line), cause, Severity::Warning});
    }

    QString required(const XmlElement& element, const QString& attribute) const
    {
        QString text = element.text(attribute);
        if (text.isEmpty())
            fail(element.line, QStringLiteral("<%1> needs the attribute %2").arg(element.name, attribute));
        if (text.contains("${"))
            fail(element.line, xacroAdvice);
        return text;
    }

    std::vector<double> numbers(const XmlElement& element, const QString& attribute, std::size_t count) const
    {
        constexpr double largest = 1e100;
        const QString text = required(element, attribute).simplified();
        const QStringList words = QString(text).replace(", ", " ").split(' ');
        std::vector<double> values;
        for (const QString& word : words) {
            if (const auto value = parseNumber(word.toStdString()); value && !std::isnan(*value))
                values.push_back(*value);
        }
        // Limits are often written as huge or infinite.
        const bool isTooLarge = element.name != "limit" &&
                                std::ranges::any_of(values, [](double v) { return std::abs(v) > largest; });
        if (values.size() != count || std::ssize(values) != words.size() || isTooLarge) {
            fail(element.line,
                 QStringLiteral("%1 of <%2> must be %3, not '%4'")
                     .arg(attribute, element.name,
                          count == 1 ? QStringLiteral("a number") : QString::number(count) + " numbers",
                          text.left(60)));
        }
        return values;
    }

    double number(const XmlElement& element, const QString& attribute, double absent) const
    {
        return element.text(attribute).isEmpty() ? absent : numbers(element, attribute, 1)[0];
    }

    Vec3 vector(const XmlElement* element, const QString& attribute, const Vec3& absent) const
    {
        if (!element || element->text(attribute).isEmpty())
            return absent;
        const std::vector<double> values = numbers(*element, attribute, 3);
        return {values[0], values[1], values[2]};
    }

    Pose originOf(const XmlElement& element) const
    {
        const XmlElement* origin = element.child("origin");
        return {vector(origin, "xyz", {}), Quat::fromRollPitchYaw(vector(origin, "rpy", {}))};
    }

    void collectLinks()
    {
        const XmlElement* macro = nullptr;
        for (const XmlElement& element : robot_.children) {
            if (element.name == "material")
                colorOf(&element);
            if (!macro && element.name.startsWith("xacro:"))
                macro = &element;
            if (element.name != "link")
                continue;
            const QString name = required(element, "name");
            if (nodeByName_.contains(name))
                fail(element.line, QStringLiteral("the link '%1' is defined twice, first on line %2")
                                       .arg(name, QString::number(nodes_[nodeByName_[name]].line)));
            nodes_[nodeNamed(name, element.line)].link = &element;
        }
        if (nodes_.empty())
            fail(macro ? macro->line : robot_.line, macro ? xacroAdvice : "the robot has no <link>");
        if (macro)
            warn(macro->line, '<' + macro->name + "> is left out. If it matters, " + xacroAdvice);
    }

    std::size_t nodeNamed(const QString& name, qint64 line)
    {
        if (!nodeByName_.contains(name)) {
            nodeByName_.insert(name, nodes_.size());
            nodes_.push_back({.name = name, .line = line});
        }
        return nodeByName_[name];
    }

    void collectJoints()
    {
        QHash<QString, qint64> lines;
        for (const XmlElement& joint : robot_.children) {
            if (joint.name != "joint")
                continue;
            const QString name = required(joint, "name");
            if (lines.contains(name))
                fail(joint.line, QStringLiteral("the joint '%1' is defined twice, first on line %2")
                                     .arg(name, QString::number(lines[name])));
            lines.insert(name, joint.line);
            const auto end = [&](const QString& role) {
                const XmlElement* element = joint.child(role);
                if (!element)
                    fail(joint.line, QStringLiteral("the joint '%1' has no <%2>").arg(name, role));
                return nodeNamed(required(*element, "link"), element->line);
            };
            const std::size_t parent = end("parent");
            const std::size_t child = end("child");
            if (const XmlElement* other = nodes_[child].joint)
                fail(joint.line,
                     QStringLiteral("the link '%1' already hangs from the joint '%2', and a figure "
                                    "has no loops")
                         .arg(nodes_[child].name, other->text("name")));
            nodes_[child].joint = &joint;
            nodes_[parent].children.push_back(child);
        }
    }

    std::size_t findRoot()
    {
        std::vector<std::size_t> roots;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (!nodes_[index].joint)
                roots.push_back(index);
        }
        for (const Node& node : nodes_) {
            const QString cause = QStringLiteral("the link '%1' is not defined").arg(node.name);
            // With the tree in pieces, it is more likely misspelt than left out.
            if (!node.link && roots.size() > 1)
                fail(node.line, cause + ", which leaves the robot in pieces");
            if (!node.link)
                warn(node.line, cause + ", and is taken as an empty one");
        }
        if (roots.empty())
            fail(robot_.line, "every link has a parent, so the joints form a loop");
        if (roots.size() > 1)
            fail(nodes_[roots[1]].line, QStringLiteral("no joint connects the links '%1' and '%2'")
                                            .arg(nodes_[roots[0]].name, nodes_[roots[1]].name));
        return roots[0];
    }

    void addLinksFrom(std::size_t root)
    {
        std::vector<bool> isAdded(nodes_.size());
        std::vector<std::pair<std::size_t, LinkIndex>> waiting{{root, noLink}};
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const Node& node = nodes_[index];
            isAdded[index] = true;
            const LinkIndex link = urdf_.figure.links.size();
            urdf_.figure.links.push_back({node.name, parent, node.joint ? readJoint(*node.joint) : Joint{}});
            jointElements_.push_back(node.joint);
            if (node.link)
                addSolids(*node.link, link);
            for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
                waiting.emplace_back(*child, link);
        }
        if (const auto lost = std::find(isAdded.begin(), isAdded.end(), false); lost != isAdded.end()) {
            const Node& node = nodes_[static_cast<std::size_t>(lost - isAdded.begin())];
            fail(node.joint->line,
                 QStringLiteral("the link '%1' hangs from a loop of joints").arg(node.name));
        }
    }

    Joint readJoint(const XmlElement& element)
    {
        static const QHash<QString, JointType> types{
            {"revolute", JointType::Hinge}, {"continuous", JointType::Hinge}, {"prismatic", JointType::Slide},
            {"spherical", JointType::Ball}, {"fixed", JointType::Fixed},      {"floating", JointType::Fixed},
            {"planar", JointType::Fixed}};
        const QString name = element.text("name");
        const QString type = required(element, "type").toLower();
        if (!types.contains(type))
            fail(element.line, QStringLiteral("the joint '%1' has the type '%2', which is not revolute, "
                                              "continuous, prismatic, spherical, fixed, floating or planar")
                                   .arg(name, type));
        if (type == "floating" || type == "planar")
            warn(element.line, QStringLiteral("the %1 joint '%2' is held fixed").arg(type, name));
        Joint joint{name, types[type], originOf(element)};
        if (joint.type == JointType::Fixed || joint.type == JointType::Ball)
            return joint;
        joint.axis = vector(element.child("axis"), "xyz", {1, 0, 0}).normalized();
        if (joint.axis == Vec3{})
            fail(element.child("axis")->line, QStringLiteral("the axis of the joint '%1' is zero").arg(name));
        if (type != "continuous")
            readLimits(element, joint);
        return joint;
    }

    void readLimits(const XmlElement& element, Joint& joint)
    {
        constexpr double asGoodAsNone = 1e6;
        const XmlElement* limit = element.child("limit");
        if (!limit || (limit->text("lower").isEmpty() && limit->text("upper").isEmpty())) {
            warn(element.line,
                 QStringLiteral("the joint '%1' has no limits, and moves freely").arg(joint.name));
            return;
        }
        const double lower = number(*limit, "lower", 0);
        const double upper = number(*limit, "upper", 0);
        if (lower > upper || lower > asGoodAsNone || upper < -asGoodAsNone) {
            warn(limit->line,
                 QStringLiteral("the limits of the joint '%1' leave no range, so it moves freely")
                     .arg(joint.name));
            return;
        }
        joint.lower = lower < -asGoodAsNone ? -unlimited : lower;
        joint.upper = upper > asGoodAsNone ? unlimited : upper;
    }

    void connectMimics()
    {
        std::vector<Link>& links = urdf_.figure.links;
        QHash<QString, LinkIndex> leaders;
        for (LinkIndex link = 1; link < links.size(); ++link) {
            if (links[link].joint.type == JointType::Hinge || links[link].joint.type == JointType::Slide)
                leaders.insert(links[link].joint.name, link);
        }
        for (LinkIndex link = 1; link < links.size(); ++link) {
            Joint& joint = links[link].joint;
            const XmlElement* mimic = jointElements_[link]->child("mimic");
            if (!mimic || !leaders.contains(joint.name))
                continue;
            const QString name = required(*mimic, "joint");
            if (!leaders.contains(name)) {
                warn(mimic->line,
                     QStringLiteral("there is no moving joint '%1' to mimic, so '%2' moves by itself")
                         .arg(name, joint.name));
                continue;
            }
            for (LinkIndex leader = leaders[name]; leader != noLink;
                 leader = links[leader].joint.mimic.value_or(Mimic{}).leader) {
                if (leader == link)
                    fail(mimic->line,
                         QStringLiteral("the joint '%1' ends up mimicking itself").arg(joint.name));
            }
            joint.mimic = {leaders[name], number(*mimic, "multiplier", 1), number(*mimic, "offset", 0)};
        }
    }

    /// A material with a colour also defines its name for later links.
    Color colorOf(const XmlElement* material)
    {
        constexpr Color plain{188, 194, 203};
        if (!material)
            return plain;
        const XmlElement* color = material->child("color");
        if (!color || color->text("rgba").isEmpty())
            return colors_.value(material->text("name"), plain);
        const std::vector<double> parts = numbers(*color, "rgba", 4);
        const auto byte = [&](std::size_t i, double least) {
            return static_cast<std::uint8_t>(std::lround(255 * std::clamp(parts[i], least, 1.0)));
        };
        return colors_[material->text("name")] = {byte(0, 0), byte(1, 0), byte(2, 0), byte(3, 0.2)};
    }

    void addSolids(const XmlElement& link, LinkIndex index)
    {
        for (const XmlElement& use : link.children) {
            const bool isCollision = use.name == "collision";
            const XmlElement* geometry = use.child("geometry");
            if ((!isCollision && use.name != "visual") || !geometry || geometry->children.empty())
                continue;
            hasVisuals_ = hasVisuals_ || !isCollision;
            const XmlElement& form = geometry->children.front();
            const Pose pose = originOf(use);
            const Color color = colorOf(use.child("material"));
            if (form.name == "mesh") {
                urdf_.meshes.push_back(
                    {index, isCollision, required(form, "filename"), scaleOf(form), pose, color, form.line});
                continue;
            }
            Link& target = urdf_.figure.links[index];
            for (const auto& [solid, place] : primitives(form))
                (isCollision ? target.collisions : target.visuals)
                    .push_back({solid, pose * Pose{place}, color});
        }
    }

    Vec3 scaleOf(const XmlElement& mesh) const
    {
        const bool isOneNumber = !mesh.text("scale").simplified().contains(' ');
        return isOneNumber ? Vec3{1, 1, 1} * number(mesh, "scale", 1) : vector(&mesh, "scale", {});
    }

    /// Each with its centre. One of no size, which files use to hide a link, gives none.
    std::vector<std::pair<Geometry, Vec3>> primitives(const XmlElement& form)
    {
        std::vector<std::pair<Geometry, Vec3>> solids;
        if (form.name == "box") {
            if (const std::vector<double> size = numbers(form, "size", 3); std::ranges::min(size) > 0)
                solids.emplace_back(Box{{size[0], size[1], size[2]}}, Vec3{});
        } else if (form.name == "sphere" || form.name == "cylinder" || form.name == "capsule") {
            const double radius = numbers(form, "radius", 1)[0];
            const double length = form.name == "sphere" ? 0 : std::max(0.0, numbers(form, "length", 1)[0]);
            if (radius > 0 && length > 0)
                solids.emplace_back(Cylinder{radius, length}, Vec3{});
            if (radius > 0 && form.name != "cylinder")
                solids.emplace_back(Sphere{radius}, Vec3{0, 0, length / 2});
            if (radius > 0 && length > 0 && form.name == "capsule")
                solids.emplace_back(Sphere{radius}, Vec3{0, 0, -length / 2});
        } else {
            warn(form.line, "the geometry <" + form.name + "> is not known, and is left out");
        }
        return solids;
    }

    void showCollisions()
    {
        for (Link& link : urdf_.figure.links)
            link.visuals = link.collisions;
        for (MeshUse use : std::vector(urdf_.meshes)) {
            use.isCollision = false;
            urdf_.meshes.push_back(std::move(use));
        }
    }

    QString file_;
    XmlElement robot_;
    std::vector<Node> nodes_;
    QHash<QString, std::size_t> nodeByName_;
    QHash<QString, Color> colors_;
    /// By LinkIndex.
    std::vector<const XmlElement*> jointElements_;
    bool hasVisuals_ = false;
    Urdf urdf_;
};

} // namespace

Urdf readUrdf(const QString& file)
{
    return UrdfReader(file).read();
}

} // namespace simwright::armlab
