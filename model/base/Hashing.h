#pragma once

#include <QHashFunctions>

namespace marey {

/// To be called as a program starts. With a random seed, Qt 6.4 hashes a string with wide AES instructions and leaves
/// the upper halves of the vector registers in use. On Intel processors, all other arithmetic of that thread, and of
/// those that it starts, then runs at a half or a quarter of its speed.
inline void avoidWideHashing()
{
    QHashSeed::setDeterministicGlobalSeed();
}

} // namespace marey
