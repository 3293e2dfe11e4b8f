#pragma once

#include <Eigen/Geometry>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

namespace marey::test {

/// Reads a .glb by the specification's words, sharing nothing with the writer.
class Glb
{
public:
    explicit Glb(const QByteArray &bytes)
    {
        if (bytes.size() < 20 || !bytes.startsWith("glTF") ||
            qFromLittleEndian<qint32>(bytes.data() + 8) != bytes.size())
            return;
        const auto length = qFromLittleEndian<qint32>(bytes.data() + 12);
        json = QJsonDocument::fromJson(bytes.mid(20, length)).object();
        m_buffer = bytes.mid(20 + length + 8);
    }

    QJsonArray list(const QString &name) const { return json[name].toArray(); }
    QJsonObject item(const QString &name, int index) const { return list(name).at(index).toObject(); }

    /// -1 if there is none.
    int nodeNamed(const QString &name) const
    {
        for (int node = 0; node < list("nodes").size(); ++node) {
            if (item("nodes", node).value("name") == name)
                return node;
        }
        return -1;
    }

    /// An accessor's elements, as columns.
    Eigen::MatrixXd numbers(const QJsonValue &index) const
    {
        const QJsonObject accessor = item("accessors", index.toInt());
        const QHash<QString, int> widths{{"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const char *data =
            m_buffer.data() + item("bufferViews", accessor["bufferView"].toInt()).value("byteOffset").toInt();
        Eigen::MatrixXd all(widths[accessor["type"].toString()], accessor["count"].toInt());
        const bool floats = accessor["componentType"] == 5126;
        for (Eigen::Index at = 0; at < all.size(); ++at)
            all(at) = floats ? qFromLittleEndian<float>(data + 4 * at) : qFromLittleEndian<quint16>(data + 2 * at);
        return all;
    }

    /// Empty if the channel is not animated.
    QJsonObject sampler(int node, const QString &path) const
    {
        const QJsonObject animation = item("animations", playing);
        for (const QJsonValue channel : animation["channels"].toArray()) {
            if (channel["target"]["node"] == node && channel["target"]["path"] == path)
                return animation["samplers"][channel["sampler"].toInt()].toObject();
        }
        return {};
    }

    /// At the key nearest to the time (of steps, the last that has come), or with no time as the nodes stand.
    Eigen::Matrix4d world(int node, std::optional<double> time) const
    {
        const Eigen::Vector3d place = value(node, "translation", time, Eigen::Vector3d::Zero());
        const Eigen::Vector4d turn = value(node, "rotation", time, Eigen::Vector4d::UnitW());
        const Eigen::Vector3d scale = value(node, "scale", time, Eigen::Vector3d::Ones());
        Eigen::Matrix4d local = Eigen::Matrix4d::Identity();
        local.topLeftCorner<3, 3>() = Eigen::Quaterniond(turn).toRotationMatrix() * scale.asDiagonal();
        local.topRightCorner<3, 1>() = place;
        for (int parent = 0; parent < list("nodes").size(); ++parent) {
            if (item("nodes", parent).value("children").toArray().contains(node))
                return world(parent, time) * local;
        }
        return local;
    }

    QJsonObject json;
    /// The index of the animation that moves the nodes.
    int playing = 0;

private:
    Eigen::VectorXd value(int node, const QString &path, std::optional<double> time, Eigen::VectorXd found) const
    {
        if (const QJsonObject keys = sampler(node, path); time && !keys.isEmpty()) {
            Eigen::Index nearest = 0;
            const Eigen::ArrayXd ahead = numbers(keys["input"]).row(0).array() - *time;
            if (keys["interpolation"] == "STEP")
                nearest = (ahead <= 0).count() - 1;
            else
                ahead.abs().minCoeff(&nearest);
            return numbers(keys["output"]).col(nearest);
        }
        const QJsonArray own = item("nodes", node).value(path).toArray();
        for (int part = 0; part < own.size(); ++part)
            found[part] = own[part].toDouble();
        return found;
    }

    QByteArray m_buffer;
};

} // namespace marey::test
