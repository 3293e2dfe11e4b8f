marey_plugin(linear Linear.cpp)
marey_plugin(hermite Hermite.cpp)
